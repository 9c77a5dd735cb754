"""A state is one deal at one moment. A move gives a new state, or is refused."""

from dataclasses import dataclass, replace
from enum import StrEnum

from .bidding import Auction
from .cardplay import NEW_TRICK, CardPlay, Trick, Turn
from .cards import Cards, Ranks, arranged, pick
from .dealing import Deal
from .doubling import Doubling
from .endgame import Endgame
from .errors import IllegalMoveError, MalformedError, Reason
from .moves import Bid, Double, Lay, Leave, Move, TakeBack
from .plays import Play
from .rules import Rules


class Phase(StrEnum):
    BIDDING = "bidding"
    DOUBLING = "doubling"
    PLAYING = "playing"
    FINISHED = "finished"
    PASSED_OUT = "passed_out"  # all three passed: deal again
    ABANDONED = "abandoned"  # someone left during the bidding: no game


@dataclass(frozen=True, slots=True)
class State:
    rules: Rules
    deal: Deal | Endgame
    auction: Auction
    # Both begin when the landlord takes the bottom, the doubling only under its rule.
    doubling: Doubling | None = None
    card_play: CardPlay | None = None
    forfeit: int | None = None

    @classmethod
    def start(cls, deal: Deal | Endgame, rules: Rules) -> "State":
        if rules.wild != bool(deal.wild):
            raise MalformedError("a deal has a wild rank under that rule, and only then")
        state = cls(rules, deal, Auction(rules.mode, deal.first))
        if isinstance(deal, Endgame):
            return replace(state, card_play=CardPlay(deal.hands))
        return state if deal.has_bidding else state._with_landlord(deal.first)

    @property
    def is_endgame(self) -> bool:
        return isinstance(self.deal, Endgame)

    @property
    def phase(self) -> Phase:
        if self.card_play is None:
            if self.forfeit is not None:
                return Phase.ABANDONED
            return Phase.PASSED_OUT if self.auction.is_over else Phase.BIDDING
        if self.forfeit is not None or self.card_play.winner is not None:
            return Phase.FINISHED
        if self.doubling and self.doubling.turn is not None:
            return Phase.DOUBLING
        return Phase.PLAYING

    @property
    def turn(self) -> int | None:
        """Return the seat to move, or None when the deal is over."""
        if self.forfeit is not None:
            return None
        if self.doubling and self.doubling.turn is not None:
            return self.doubling.turn
        return (self.card_play or self.auction).turn

    @property
    def landlord(self) -> int | None:
        if isinstance(self.deal, Endgame):
            return self.deal.landlord
        return self.card_play.leader if self.card_play else None

    @property
    def wild(self) -> str:
        """Return the wild rank once the landlord has taken the bottom, and until then nothing."""
        return self.card_play.wild if self.card_play else ""

    @property
    def hands(self) -> tuple[Cards, ...]:
        return (self.card_play or self.deal).hands

    @property
    def turns(self) -> tuple[Turn, ...]:
        return self.card_play.turns if self.card_play else ()

    @property
    def trick(self) -> Trick:
        return self.card_play.trick if self.card_play else NEW_TRICK

    @property
    def to_beat(self) -> Play | None:
        return self.trick.to_beat

    @property
    def bombs(self) -> int:
        return sum(turn.play.is_bomb for turn in self.turns if turn.cards)

    @property
    def multiplier(self) -> int:
        """Return the multiplier so far. Only the settlement adds a spring."""
        return self.auction.multiplier << self.bombs

    @property
    def must_pass(self) -> bool:
        return self.card_play is not None and self.forfeit is None and self.card_play.must_pass

    def legal_plays(self) -> list[Play]:
        if self.card_play is None or self.phase is not Phase.PLAYING:
            return []
        return self.card_play.legal_plays()

    def apply(self, seat: int, move: Move) -> "State":
        if isinstance(move, TakeBack):  # at anyone's turn, and after the last card too
            return self._take_back(move.kept)
        if (turn := self.turn) is None:
            raise IllegalMoveError(Reason.GAME_OVER)
        if seat != turn and move != Leave():
            raise IllegalMoveError(Reason.OUT_OF_TURN)
        match move:
            case Bid(value):
                return self._bid(value)
            case Double(factor):
                return self._double(factor)
            case Lay(cards, reading):
                return self._lay(cards, reading)
            case Leave():
                return replace(self, forfeit=seat)

    def after_play(self, play: Play) -> "State":
        """Return the state after the seat to move makes a play, with any cards that fit it."""
        seat = self.turn or 0
        return self.apply(seat, Lay.of(pick(self.hands[seat], play.spent), play))

    def _bid(self, value: int) -> "State":
        state = State(self.rules, self.deal, self.auction.after(value))
        landlord = state.auction.landlord
        return state if landlord is None else state._with_landlord(landlord)

    def _with_landlord(self, landlord: int) -> "State":
        hands = list(self.deal.hands)
        hands[landlord] = arranged(hands[landlord] + self.deal.bottom)
        doubling = Doubling(landlord) if self.rules.doubling else None
        card_play = CardPlay(tuple(hands), landlord, wild=self.deal.wild)
        return replace(self, doubling=doubling, card_play=card_play)

    def _double(self, factor: int) -> "State":
        if self.doubling is None:
            raise IllegalMoveError(Reason.FACTOR_NOT_OPEN)
        return replace(self, doubling=self.doubling.after(factor))

    def _lay(self, cards: Cards, reading: Ranks = "") -> "State":
        if self.card_play is None:
            raise IllegalMoveError(Reason.STILL_BIDDING)
        if self.phase is Phase.DOUBLING:
            raise IllegalMoveError(Reason.STILL_DOUBLING)
        card_play = self.card_play.after(cards, reading)
        return State(self.rules, self.deal, self.auction, self.doubling, card_play)

    def _take_back(self, kept: int) -> "State":
        """Undo all but the first `kept` turns of an endgame, whose open hands give nothing away."""
        if not self.is_endgame or self.forfeit is not None or not 0 <= kept < len(self.turns):
            raise IllegalMoveError(Reason.NO_TAKING_BACK)
        state = State.start(self.deal, self.rules)
        for turn in self.turns[:kept]:
            state = state._lay(turn.cards)
        return state
