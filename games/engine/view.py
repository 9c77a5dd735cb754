"""The table as one seat sees it. Pages are drawn from this, never from the state."""

from dataclasses import dataclass

from .bidding import Auction
from .cards import DECK_RANKS, Cards, Ranks, ranks_of, without
from .position import BidPosition, PlayPosition, Position
from .scoring import Settlement, settle
from .state import Phase, State, Turn


@dataclass(frozen=True, slots=True)
class View:
    seat: int
    phase: Phase
    turn: int | None
    base: int
    multiplier: int
    auction: Auction
    landlord: int | None
    hand: Cards
    cards_left: tuple[int, ...]
    bottom: Cards  # empty while it lies face down
    turns: tuple[Turn, ...]
    forfeit: int | None
    settlement: Settlement | None
    open_hands: tuple[Cards, ...]  # everyone's, once the game is finished

    @classmethod
    def of(cls, state: State, seat: int) -> "View":
        settlement = settle(state)
        return cls(
            seat=seat,
            phase=state.phase,
            turn=state.turn,
            base=state.base,
            multiplier=settlement.multiplier if settlement else state.multiplier,
            auction=state.auction,
            landlord=state.landlord,
            hand=state.hands[seat],
            cards_left=tuple(map(len, state.hands)),
            bottom=() if state.landlord is None else state.deal.bottom,
            turns=state.turns,
            forfeit=state.forfeit,
            settlement=settlement,
            open_hands=state.hands if settlement else (),
        )

    @property
    def unseen(self) -> Ranks:
        """The card counter: every card that is neither in this hand nor played."""
        played = "".join(turn.play.ranks for turn in self.turns)
        return without(DECK_RANKS, ranks_of(self.hand) + played)

    @property
    def position(self) -> Position:
        hand = ranks_of(self.hand)
        if self.landlord is None:
            return BidPosition(self.seat, hand, self.auction)
        plays = tuple(turn.play for turn in self.turns)
        return PlayPosition(
            self.seat, hand, self.landlord, ranks_of(self.bottom), plays, self.auction
        )
