"""Set up and play an endgame (残局): two or three open hands, of which the first leads."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from .cardplay import NEW_TRICK, Trick
from .cards import (
    BOTTOM_SIZE,
    DECK_RANKS,
    HAND_SIZE,
    JOKERS,
    RANKS,
    SUITS,
    Cards,
    Ranks,
    arranged,
    ranks_of,
    without,
)
from .errors import MalformedError
from .plays import Play, legal_plays

MOST_CARDS = HAND_SIZE + BOTTOM_SIZE  # in one hand
# Each rank starts at another suit, so that a hand is not all spades.
_BY_RANK = {
    rank: [rank] if rank in JOKERS else [rank + SUITS[(place + step) % 4] for step in range(4)]
    for place, rank in enumerate(RANKS)
}


class OpenPosition(NamedTuple):
    """An open position is an endgame at any turn, in ranks alone."""

    hands: tuple[Ranks, ...]
    landlord: int = 0
    turn: int = 0
    trick: Trick = NEW_TRICK

    @property
    def to_beat(self) -> Play | None:
        return self.trick.to_beat

    @property
    def is_over(self) -> bool:
        return not all(self.hands)

    @property
    def is_following_an_ally(self) -> bool:
        """Return whether the play to beat was made by the side of the seat to move."""
        return self.are_allies((self.turn - 1 - self.trick.passes) % len(self.hands), self.turn)

    def are_allies(self, seat: int, other: int) -> bool:
        return (seat == self.landlord) == (other == self.landlord)

    def legal_plays(self) -> list[Play]:
        return legal_plays(self.hands[self.turn], self.to_beat)

    def after(self, play: Play) -> "OpenPosition":
        hands, turn = list(self.hands), (self.turn + 1) % len(self.hands)
        hands[self.turn] = without(hands[self.turn], play.spent)
        return OpenPosition(tuple(hands), self.landlord, turn, self.trick.after(play, len(hands)))


@dataclass(frozen=True, slots=True)
class Endgame:
    """An endgame's hands start a game in place of a deal."""

    hands: tuple[Cards, ...]
    landlord: int = 0

    first: ClassVar[int] = 0
    bottom: ClassVar[Cards] = ()
    wild: ClassVar[str] = ""

    def __post_init__(self) -> None:
        if len(self.hands) not in (2, 3):
            raise MalformedError("an endgame has two or three hands")
        if not all(0 < len(hand) <= MOST_CARDS for hand in self.hands):
            raise MalformedError(f"a hand has 1 to {MOST_CARDS} cards")
        if not 0 <= self.landlord < len(self.hands):
            raise MalformedError(f"the landlord must be one of the {len(self.hands)} hands, from 0")
        if len(set().union(*self.hands)) < sum(map(len, self.hands)):
            raise MalformedError("a card is dealt twice")

    @classmethod
    def from_ranks(cls, hands: Sequence[Ranks], landlord: int = 0) -> "Endgame":
        """Return an endgame of these ranks."""
        if rank := overdrawn_rank(hands):
            raise MalformedError(f"the hands hold more of rank {rank} than a deck does")
        return cls(with_suits(hands), landlord)

    @property
    def position(self) -> OpenPosition:
        return OpenPosition(tuple(map(ranks_of, self.hands)), self.landlord)


def with_suits(hands: Sequence[Ranks]) -> tuple[Cards, ...]:
    """Return hands of these ranks from one deck, with the suits handed out in turn."""
    stock = {rank: iter(cards) for rank, cards in _BY_RANK.items()}
    return tuple(arranged(next(stock[rank]) for rank in hand) for hand in hands)


def overdrawn_rank(hands: Sequence[Ranks]) -> str | None:
    """Return a rank of which the hands hold more cards than a deck does, if there is one."""
    return next(iter(Counter("".join(hands)) - Counter(DECK_RANKS)), None)
