"""Play out two or three hands, trick by trick, without regard to bids, sides or scores."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .cards import SEATS, Cards, Ranks, arranged, ranks_of
from .errors import IllegalMoveError, Reason
from .judging import judge
from .plays import PASS, Play, answers, legal_plays


class Turn(NamedTuple):
    seat: int
    cards: Cards
    play: Play
    leads: bool  # it opens a trick


class Trick(NamedTuple):
    """A trick goes on until all the other seats have passed on one play."""

    to_beat: Play | None = None  # none when the seat to move leads
    passes: int = 0  # since the play to beat was made

    @staticmethod
    def of(plays: Sequence[Play]) -> "Trick":
        """Return the trick as it stands after these plays and passes by three seats."""
        trick = NEW_TRICK
        for play in plays[-2:]:  # nothing earlier can still stand
            trick = trick.after(play, len(SEATS))
        return trick

    def after(self, play: Play, seats: int) -> "Trick":
        if play is not PASS:
            return Trick(play)
        return Trick(self.to_beat, self.passes + 1) if self.passes + 1 < seats - 1 else NEW_TRICK


NEW_TRICK = Trick()


@dataclass(frozen=True, slots=True)
class CardPlay:
    hands: tuple[Cards, ...]
    leader: int = 0  # the seat that moves first
    trick: Trick = NEW_TRICK
    turns: tuple[Turn, ...] = ()
    wild: str = ""  # the wild rank, under that rule

    @property
    def to_beat(self) -> Play | None:
        return self.trick.to_beat

    @property
    def winner(self) -> int | None:
        """Return the seat that has gone out, if one has."""
        return None if all(self.hands) else self.hands.index(())

    @property
    def turn(self) -> int | None:
        if self.winner is not None:
            return None
        return (self.leader + len(self.turns)) % len(self.hands)

    @property
    def must_pass(self) -> bool:
        """Return whether the seat to move holds nothing that beats the standing play."""
        if self.to_beat is None or (seat := self.turn) is None:
            return False
        hand = ranks_of(self.hands[seat])
        return not any(answers(hand, self.to_beat, len(hand), self.wild))

    def legal_plays(self) -> list[Play]:
        if (seat := self.turn) is None:
            return []
        return legal_plays(ranks_of(self.hands[seat]), self.to_beat, self.wild)

    def after(self, cards: Cards, reading: Ranks = "") -> "CardPlay":
        """Return the game after the seat to move lays these cards, or passes with none."""
        if (seat := self.turn) is None:
            raise IllegalMoveError(Reason.GAME_OVER)
        for card in cards:
            if card not in self.hands[seat]:
                raise IllegalMoveError(Reason.NOT_HELD, seat=seat, card=card)
            if cards.count(card) > 1:
                raise IllegalMoveError(Reason.REPEATED_CARD, card=card)
        play = judge(ranks_of(cards), self.to_beat, self.wild, reading)
        hands = list(self.hands)
        if cards:
            hands[seat] = tuple(card for card in hands[seat] if card not in cards)
        turns = (*self.turns, Turn(seat, arranged(cards), play, leads=self.to_beat is None))
        trick = self.trick.after(play, len(hands))
        return CardPlay(tuple(hands), self.leader, trick, turns, self.wild)
