"""A position is what one seat knows, in ranks alone. It is all that a bot or a hint is given."""

from dataclasses import dataclass

from .bidding import Auction
from .cardplay import Trick
from .cards import DECK_RANKS, Ranks, hand_size, ranks_of, without
from .doubling import Doubling
from .plays import Play, legal_plays
from .rules import PLAIN, Rules


@dataclass(frozen=True, slots=True)
class BidPosition:
    seat: int
    hand: Ranks
    auction: Auction
    rules: Rules = PLAIN


@dataclass(frozen=True, slots=True)
class DoublePosition:
    seat: int
    hand: Ranks  # a landlord's holds the bottom
    landlord: int
    bottom: Ranks
    doubles: tuple[int, ...]  # the factors so far, from the seat after the landlord
    auction: Auction | None
    rules: Rules
    wild: str = ""

    @property
    def open_factors(self) -> tuple[int, ...]:
        return Doubling(self.landlord, self.doubles).open_factors

    @property
    def opening(self) -> "PlayPosition":
        """Return what the seat knows, as a position before the first lead."""
        known = self.seat, self.hand, self.landlord, self.bottom
        return PlayPosition(*known, (), self.auction, self.rules, self.doubles, wild=self.wild)


@dataclass(frozen=True, slots=True)
class PlayPosition:
    seat: int
    hand: Ranks
    landlord: int
    bottom: Ranks
    plays: tuple[Play, ...] = ()  # from the landlord's first, passes included
    auction: Auction | None = None
    rules: Rules = PLAIN
    doubles: tuple[int, ...] = ()  # from the seat after the landlord; none without that rule
    open_hand: Ranks | None = None  # what the landlord still holds, after 明牌
    wild: str = ""  # the wild rank, under that rule

    @property
    def to_beat(self) -> Play | None:
        return Trick.of(self.plays).to_beat

    @property
    def last_player(self) -> int | None:
        """Return the seat that made the play to beat, or None at a lead."""
        to_beat, passes = Trick.of(self.plays)
        return (self.landlord + len(self.plays) - 1 - passes) % 3 if to_beat else None

    @property
    def partner(self) -> int | None:
        return None if self.seat == self.landlord else 3 - self.seat - self.landlord

    @property
    def opponents(self) -> tuple[int, ...]:
        if self.seat == self.landlord:
            return ((self.seat + 1) % 3, (self.seat + 2) % 3)
        return (self.landlord,)

    @property
    def unseen(self) -> Ranks:
        """Return the cards in the other two hands."""
        return without(DECK_RANKS, self.hand + "".join(play.spent for play in self.plays))

    @property
    def known_bottom(self) -> Ranks:
        """Return the bottom cards that the landlord must still hold."""
        return without(self.bottom, self.played_by(self.landlord))

    @property
    def known_landlord_cards(self) -> Ranks:
        return self.open_hand or self.known_bottom

    def played_by(self, seat: int) -> Ranks:
        own = self.plays[(seat - self.landlord) % 3 :: 3]
        return ranks_of("".join(play.spent for play in own))

    def cards_left(self, seat: int) -> int:
        return hand_size(is_landlord=seat == self.landlord) - len(self.played_by(seat))

    def legal_plays(self) -> list[Play]:
        return legal_plays(self.hand, self.to_beat, self.wild)


Position = BidPosition | DoublePosition | PlayPosition
