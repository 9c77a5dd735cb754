"""Settlement: who won, and what each seat gains or pays."""

from dataclasses import dataclass

from .cards import SEATS
from .state import Leave, Phase, State


@dataclass(frozen=True, slots=True)
class Settlement:
    landlord: int
    landlord_won: bool
    base: int
    bid: int  # the multiplier that the bidding set
    bombs: int
    spring: bool  # 春天 if the landlord won, 反春天 if not

    @property
    def multiplier(self) -> int:
        return self.bid << self.bombs + self.spring

    @property
    def share(self) -> int:
        return self.base * self.multiplier

    @property
    def scores(self) -> tuple[int, ...]:
        share = self.share if self.landlord_won else -self.share
        return tuple(2 * share if seat == self.landlord else -share for seat in SEATS)


def settle(state: State) -> Settlement | None:
    """The result of a finished game. Any other has none."""
    landlord = state.landlord
    if landlord is None or state.phase is not Phase.FINISHED:
        return None
    if state.forfeit is not None:
        won, spring = state.forfeit != landlord, False
    else:
        won = not state.hands[landlord]
        players = [turn.seat for turn in state.turns if turn.cards]
        spring = players.count(landlord) == (len(players) if won else 1)
    return Settlement(landlord, won, state.base, state.auction.multiplier, state.bombs, spring)


def cost_of_leaving(state: State, seat: int) -> int:
    if state.phase is not Phase.PLAYING:
        return 0
    settlement = settle(state.apply(seat, Leave()))
    return -settlement.scores[seat] if settlement else 0
