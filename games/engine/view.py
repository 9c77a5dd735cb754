"""A view is the table as one seat sees it. Pages are drawn from it, never from the state."""

from dataclasses import dataclass
from random import Random

from .bidding import Auction
from .cardplay import Trick, Turn
from .cards import DECK_RANKS, Cards, Ranks, arranged, pick, ranks_of, without
from .doubling import Doubling
from .endgame import OpenPosition
from .plays import Play
from .position import BidPosition, DoublePosition, PlayPosition, Position
from .rules import Rules
from .scoring import Settlement, settle
from .state import Phase, State


@dataclass(frozen=True, slots=True)
class View:
    seat: int | None  # none for a spectator, who sees only what is public
    rules: Rules
    phase: Phase
    turn: int | None
    multiplier: int
    auction: Auction
    landlord: int | None
    doubling: Doubling | None
    hand: Cards
    cards_left: tuple[int, ...]
    bottom: Cards  # empty while it lies face down
    wild: str  # the wild rank, which is shown with the bottom. Without that rule it stays empty.
    open_hand: Cards  # the landlord's, after 明牌
    open_hands: tuple[Cards, ...]  # everyone's, in an endgame
    turns: tuple[Turn, ...]
    trick: Trick
    must_pass: bool  # it is this seat's turn, and nothing that it holds beats the play
    forfeit: int | None
    settlement: Settlement | None
    final_hands: tuple[Cards, ...]  # everyone's, once the game is finished

    @classmethod
    def of(cls, state: State, seat: int | None) -> "View":
        settlement, doubling = settle(state), state.doubling
        return cls(
            seat=seat,
            rules=state.rules,
            phase=state.phase,
            turn=state.turn,
            multiplier=settlement.multiplier if settlement else state.multiplier,
            auction=state.auction,
            landlord=state.landlord,
            doubling=doubling,
            hand=() if seat is None else state.hands[seat],
            cards_left=tuple(map(len, state.hands)),
            bottom=() if state.landlord is None else state.deal.bottom,
            wild=state.wild,
            open_hand=state.hands[doubling.landlord] if doubling and doubling.is_hand_open else (),
            open_hands=state.hands if state.is_endgame else (),
            turns=state.turns,
            trick=state.trick,
            must_pass=seat is not None and state.turn == seat and state.must_pass,
            forfeit=state.forfeit,
            settlement=settlement,
            final_hands=state.hands if settlement else (),
        )

    @property
    def to_beat(self) -> Play | None:
        return self.trick.to_beat

    @property
    def current_turns(self) -> tuple[Turn, ...]:
        """Return the turns whose cards still lie on the table: the last round's, since its lead."""
        if self.turns and self.turns[-1].leads:
            return self.turns[-1:]
        return self.turns[1 - len(self.cards_left) :]

    @property
    def unseen(self) -> Ranks:
        """Return every card that is neither in this hand nor played, for the card counter."""
        played = "".join(turn.play.spent for turn in self.turns)
        return without(DECK_RANKS, ranks_of(self.hand) + played)

    @property
    def position(self) -> Position:
        assert self.seat is not None
        seat, hand, bottom = self.seat, ranks_of(self.hand), ranks_of(self.bottom)
        doubles = self.doubling.doubles if self.doubling else ()
        if self.landlord is None:
            return BidPosition(seat, hand, self.auction, self.rules)
        if self.phase is Phase.DOUBLING:
            return DoublePosition(
                seat, hand, self.landlord, bottom, doubles, self.auction, self.rules, self.wild
            )
        return PlayPosition(
            seat,
            hand,
            self.landlord,
            bottom,
            plays=tuple(turn.play for turn in self.turns),
            auction=self.auction,
            rules=self.rules,
            doubles=doubles,
            open_hand=ranks_of(self.open_hand) or None,
            wild=self.wild,
        )

    @property
    def open_position(self) -> OpenPosition:
        """Return the position of an endgame that is not over."""
        assert self.open_hands
        assert self.landlord is not None
        assert self.turn is not None
        hands = tuple(map(ranks_of, self.open_hands))
        return OpenPosition(hands, self.landlord, self.turn, self.trick)

    def cards_for(self, ranks: Ranks, rng: Random) -> Cards:
        """Return cards of these ranks whose suits say nothing about the rest of the hand.

        The bottom cards go first, as everyone has seen them, and the others are taken at random.
        """
        shuffled = rng.sample(self.hand, len(self.hand))
        bottom_last = sorted(shuffled, key=lambda card: card in self.bottom)
        return arranged(pick(tuple(bottom_last), ranks))
