"""The playing of cards, for any two or three hands. It knows nothing of bids, sides or scores."""

from dataclasses import dataclass
from typing import NamedTuple

from .cards import Cards, arranged, ranks_of
from .errors import IllegalMoveError, Reason
from .judging import judge
from .plays import PASS, Play, answers, legal_plays


class Turn(NamedTuple):
    seat: int
    cards: Cards
    play: Play


@dataclass(frozen=True, slots=True)
class CardPlay:
    hands: tuple[Cards, ...]
    leader: int = 0  # the seat that moves first
    to_beat: Play | None = None
    passes: int = 0  # since the play to beat was made
    turns: tuple[Turn, ...] = ()

    @property
    def winner(self) -> int | None:
        """The seat that has gone out."""
        return None if all(self.hands) else self.hands.index(())

    @property
    def turn(self) -> int | None:
        if self.winner is not None:
            return None
        return (self.leader + len(self.turns)) % len(self.hands)

    @property
    def must_pass(self) -> bool:
        """Whether the seat to move holds nothing that beats the standing play."""
        if self.to_beat is None or (seat := self.turn) is None:
            return False
        hand = ranks_of(self.hands[seat])
        return not any(answers(hand, self.to_beat, len(hand)))

    def legal_plays(self) -> list[Play]:
        if (seat := self.turn) is None:
            return []
        return legal_plays(ranks_of(self.hands[seat]), self.to_beat)

    def after(self, cards: Cards) -> "CardPlay":
        """The seat to move lays these cards, or passes with none."""
        if (seat := self.turn) is None:
            raise IllegalMoveError(Reason.GAME_OVER)
        for card in cards:
            if card not in self.hands[seat]:
                raise IllegalMoveError(Reason.NOT_HELD, seat=seat, card=card)
            if cards.count(card) > 1:
                raise IllegalMoveError(Reason.REPEATED_CARD, card=card)
        play = judge(ranks_of(cards), self.to_beat)
        turns = (*self.turns, Turn(seat, arranged(cards), play))
        if play is not PASS:
            hands = list(self.hands)
            hands[seat] = tuple(card for card in hands[seat] if card not in cards)
            return CardPlay(tuple(hands), self.leader, play, 0, turns)
        if self.passes + 1 < len(self.hands) - 1:
            return CardPlay(self.hands, self.leader, self.to_beat, self.passes + 1, turns)
        return CardPlay(self.hands, self.leader, None, 0, turns)  # all the others have passed
