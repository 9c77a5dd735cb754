"""One deal from the first bid to the last card. A move gives a new state, or is refused."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from .bidding import Auction, Mode
from .cards import Cards, arranged, ranks_of
from .dealing import Deal
from .errors import IllegalMoveError, Reason
from .judging import judge, standing_play
from .plays import Play, can_answer, legal_plays


class Phase(StrEnum):
    BIDDING = "bidding"
    PLAYING = "playing"
    FINISHED = "finished"
    PASSED_OUT = "passed_out"  # all three passed: deal again
    ABANDONED = "abandoned"  # someone left during the bidding: no game


@dataclass(frozen=True, slots=True)
class Bid:
    value: int


@dataclass(frozen=True, slots=True)
class Lay:
    cards: Cards = ()  # none is a pass


@dataclass(frozen=True, slots=True)
class Leave:
    pass


Move: TypeAlias = Bid | Lay | Leave


class Turn(NamedTuple):
    seat: int
    cards: Cards
    play: Play


@dataclass(frozen=True, slots=True)
class State:
    deal: Deal
    base: int
    auction: Auction
    hands: tuple[Cards, ...]
    landlord: int | None = None
    turns: tuple[Turn, ...] = ()
    forfeit: int | None = None

    @classmethod
    def start(cls, deal: Deal, mode: Mode, base: int) -> "State":
        return cls(deal, base, Auction(mode, deal.first), deal.hands)

    @property
    def phase(self) -> Phase:
        if self.landlord is not None:
            return Phase.PLAYING if self.forfeit is None and all(self.hands) else Phase.FINISHED
        if self.forfeit is not None:
            return Phase.ABANDONED
        return Phase.PASSED_OUT if self.auction.is_over else Phase.BIDDING

    @property
    def turn(self) -> int | None:
        """The seat to move, or None when the deal is over."""
        if self.forfeit is not None or not all(self.hands):
            return None
        if self.landlord is None:
            return self.auction.turn
        return (self.landlord + len(self.turns)) % 3

    @property
    def to_beat(self) -> Play | None:
        return standing_play([turn.play for turn in self.turns[-2:]])

    @property
    def bombs(self) -> int:
        return sum([turn.play.is_bomb for turn in self.turns if turn.cards])

    @property
    def multiplier(self) -> int:
        """As it stands. A spring is only added by the settlement."""
        return self.auction.multiplier << self.bombs

    @property
    def must_pass(self) -> bool:
        """Whether the seat to move holds nothing that beats the standing play."""
        if (to_beat := self.to_beat) is None or (seat := self.turn) is None:
            return False
        return not can_answer(ranks_of(self.hands[seat]), to_beat, len(self.hands[seat]))

    def legal_plays(self) -> list[Play]:
        if self.landlord is None or (seat := self.turn) is None:
            return []
        return legal_plays(ranks_of(self.hands[seat]), self.to_beat)

    def apply(self, seat: int, move: Move) -> "State":
        turn = self.turn
        if turn is None:
            raise IllegalMoveError(Reason.GAME_OVER)
        if isinstance(move, Leave):
            return replace(self, forfeit=seat)
        if seat != turn:
            raise IllegalMoveError(Reason.OUT_OF_TURN)
        return self._bid(move.value) if isinstance(move, Bid) else self._lay(seat, move.cards)

    def _bid(self, value: int) -> "State":
        auction = self.auction.after(value)
        hands = list(self.hands)
        if (landlord := auction.landlord) is not None:
            hands[landlord] = arranged(hands[landlord] + self.deal.bottom)
        return State(self.deal, self.base, auction, tuple(hands), landlord)

    def _lay(self, seat: int, cards: Cards) -> "State":
        if self.landlord is None:
            raise IllegalMoveError(Reason.STILL_BIDDING)
        hand = self.hands[seat]
        for card in cards:
            if card not in hand:
                raise IllegalMoveError(Reason.NOT_HELD, seat=seat, card=card)
            if cards.count(card) > 1:
                raise IllegalMoveError(Reason.REPEATED_CARD, card=card)
        turn = Turn(seat, arranged(cards), judge(ranks_of(cards), self.to_beat))
        hands = list(self.hands)
        if cards:
            hands[seat] = tuple([card for card in hand if card not in cards])
        return State(
            self.deal, self.base, self.auction, tuple(hands), self.landlord, (*self.turns, turn)
        )
