"""A settlement, with its sum spelled out."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.engine.bidding import Mode
from games.engine.scoring import Settlement
from games.engine.view import View


class Result(NamedTuple):
    won: bool
    headline: str
    sum: str
    changes: tuple[tuple[str, int, int | None], ...]  # name, change, and a friends' table's tally


def spelled_out(settlement: Settlement, mode: Mode) -> str:
    """Such as 底分 10 × 叫分 3 × 炸弹 2 × 春天 2 = 120."""
    bidding = pgettext("factor", "bid") if mode is Mode.POINTS else pgettext("factor", "robbing")
    factors = [(pgettext("factor", "Base"), settlement.base)]
    if mode is Mode.POINTS or settlement.bid > 1:
        factors.append((bidding, settlement.bid))
    if settlement.bombs:
        factors.append((pgettext("factor", "bombs"), 1 << settlement.bombs))
    if settlement.spring:
        factors.append((_("spring") if settlement.landlord_won else _("counter-spring"), 2))
    return " × ".join(f"{name} {value}" for name, value in factors) + f" = {settlement.share}"


def result_of(view: View, names: list[str], tally: tuple[int, ...] = ()) -> Result:
    settlement = view.settlement
    if settlement is None:
        return Result(False, _("No game: someone left during the bidding"), "", ())
    if view.forfeit is not None:
        headline = _("%(name)s left the game") % {"name": names[view.forfeit]}
    else:
        headline = _("The landlord won") if settlement.landlord_won else _("The peasants won")
    in_turn = [(view.seat + offset) % 3 for offset in range(3)]
    return Result(
        won=settlement.scores[view.seat] > 0,
        headline=headline,
        sum=spelled_out(settlement, view.auction.mode),
        changes=tuple(
            (names[seat], settlement.scores[seat], tally[seat] if tally else None)
            for seat in in_turn
        ),
    )
