"""Settle a game: work out who won, and what each seat gains or pays."""

from dataclasses import dataclass

from .doubling import NO_DOUBLE
from .moves import Leave
from .state import Phase, State


@dataclass(frozen=True, slots=True)
class Settlement:
    landlord: int
    landlord_won: bool
    base: int
    bid: int  # the multiplier that the bidding set
    bombs: int
    spring: bool  # 春天 if the landlord won, 反春天 if not
    factors: tuple[int, ...]  # each seat's, from the doubling

    @property
    def multiplier(self) -> int:
        return self.bid << (self.bombs + self.spring)

    @property
    def share(self) -> int:
        return self.base * self.multiplier

    @property
    def scores(self) -> tuple[int, ...]:
        share = self.share if self.landlord_won else -self.share
        # Each peasant settles with the landlord alone.
        seats = range(len(self.factors))
        paid = {
            seat: share * self.factors[seat] * self.factors[self.landlord]
            for seat in seats
            if seat != self.landlord
        }
        return tuple(-paid[seat] if seat in paid else sum(paid.values()) for seat in seats)


def settle(state: State) -> Settlement | None:
    """Return the settlement of a finished game, or None for any other."""
    landlord = state.landlord
    if landlord is None or state.phase is not Phase.FINISHED:
        return None
    if state.forfeit is not None:
        won, spring = state.forfeit != landlord, False
    else:
        won = not state.hands[landlord]
        players = [turn.seat for turn in state.turns if turn.cards]
        spring = players.count(landlord) == (len(players) if won else 1)
    chosen = state.doubling.factors if state.doubling else {}
    return Settlement(
        landlord=landlord,
        landlord_won=won,
        base=state.rules.base,
        bid=state.auction.multiplier,
        bombs=state.bombs,
        spring=spring and not state.is_endgame,
        factors=tuple(chosen.get(seat, NO_DOUBLE) for seat in range(len(state.hands))),
    )


def cost_of_leaving(state: State, seat: int) -> int:
    if state.turn is None:
        return 0
    settlement = settle(state.apply(seat, Leave()))
    return -settlement.scores[seat] if settlement else 0
