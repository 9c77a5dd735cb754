"""Spells out the sums of a settlement, for the result panel."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.engine.bidding import Mode
from games.engine.doubling import NO_DOUBLE
from games.engine.scoring import Settlement
from games.engine.state import Phase
from games.engine.view import View


class Change(NamedTuple):
    name: str
    amount: int
    sum: str  # how it follows from the share


class Result(NamedTuple):
    won: bool | None  # none for a spectator, and where there was no game
    headline: str
    sum: str = ""
    changes: tuple[Change, ...] = ()

    @property
    def is_long(self) -> bool:
        """Return whether the figures need smaller type."""
        return any(abs(change.amount) >= 10_000 for change in self.changes)


def spelled_out(settlement: Settlement, mode: Mode) -> str:
    """Return the sum of one share, such as 底分 10 · 叫分 ×3 · 炸弹 2 个 ×4 · 春天 ×2 = 240."""
    base = f"{pgettext('factor', 'Base')} {settlement.base}"
    if settlement.multiplier == 1:
        return base
    bidding = pgettext("factor", "bid") if mode is Mode.POINTS else pgettext("factor", "robbing")
    bombs = ngettext("%(count)s bomb", "%(count)s bombs", settlement.bombs)
    factors = {
        bidding: settlement.bid,
        bombs % {"count": settlement.bombs}: 1 << settlement.bombs,
        _("spring") if settlement.landlord_won else _("counter-spring"): 1 << settlement.spring,
    }
    steps = [f"{name} ×{factor}" for name, factor in factors.items() if factor > 1]
    return " · ".join([base, *steps]) + f" = {settlement.share}"


def own_sum(settlement: Settlement, seat: int) -> str:
    """Return how a seat's change follows from the share, or "" if it is just the share."""
    landlord, factors = settlement.landlord, settlement.factors
    if set(factors) == {NO_DOUBLE}:
        return f"{settlement.share} ×2" if seat == landlord else ""
    if seat == landlord:
        paid = [abs(score) for other, score in enumerate(settlement.scores) if other != landlord]
        return " + ".join(map(str, paid))
    return f"{settlement.share} ×{factors[seat]} ×{factors[landlord]}"


def result_of(view: View, names: list[str]) -> Result:
    if view.phase is Phase.PASSED_OUT:
        return Result(None, _("No game: nobody bid"))
    if (settlement := view.settlement) is None:
        return Result(None, _("No game: someone left during the bidding"))
    if view.forfeit is not None:
        headline = _("%(name)s left the game") % {"name": names[view.forfeit]}
    elif len(view.cards_left) == 2:  # one on one, there is no landlord and no peasants
        headline = _("%(name)s went out first") % {"name": names[view.cards_left.index(0)]}
    else:
        headline = _("The landlord won") if settlement.landlord_won else _("The peasants won")
    won = None if view.seat is None else settlement.scores[view.seat] > 0
    if view.open_hands:  # an endgame has no stakes
        return Result(won, headline)
    in_turn = [((view.seat or 0) + offset) % 3 for offset in range(3)]
    return Result(
        won=won,
        headline=headline,
        sum=spelled_out(settlement, view.rules.mode),
        changes=tuple(
            Change(names[seat], settlement.scores[seat], own_sum(settlement, seat))
            for seat in in_turn
        ),
    )
