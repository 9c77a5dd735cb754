"""Lays a day's results side by side, and writes them as lines for a chat group."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from accounts.models import User
from games.models import Player

from . import results
from .models import DailyTry
from .picking import LANDLORDS


class DealResult(NamedTuple):
    name: str
    change: int | None = None  # none until the deal is finished
    is_begun: bool = False
    is_practice: bool = False


class Total(NamedTuple):
    """Sums someone's results over the deals that both they and the player have finished."""

    name: str
    played: int
    wins: int
    change: int
    has_practice: bool

    @property
    def losses(self) -> int:
        return self.played - self.wins


@dataclass(frozen=True)
class Row:
    """Holds one deal's results. The others' are there only once the player has finished it."""

    number: int
    as_landlord: bool
    own: DailyTry | None
    outcomes: tuple[DealResult, ...] = ()  # the player's, master's, and each friend's
    crowd: results.Crowd | None = None


def name_of(user: User) -> str:
    return Player.of(user).nickname or str(user)


def rows_of(
    day: date, user: User | None, friends: list[User], numbers: Iterable[int] = LANDLORDS
) -> list[Row]:
    own = results.tries_on(day, user)
    by_user = results.tries_by_user(day, friends)
    theirs = [(name_of(friend), by_user[friend.pk]) for friend in friends]

    def row(number: int) -> Row:
        one, as_landlord = own.get(number), LANDLORDS[number] == 0
        if one is None or one.seat.change is None:
            return Row(number, as_landlord, one)
        outcomes = (
            _result(pgettext("seat", "You"), one),
            DealResult(_("Master bot"), one.deal.master_change, is_begun=True),
            *(_result(name, tries.get(number)) for name, tries in theirs),
        )
        return Row(number, as_landlord, one, outcomes, results.crowd_beside(one))

    return list(map(row, numbers))


def _result(name: str, one: DailyTry | None) -> DealResult:
    if one is None:
        return DealResult(name)
    return DealResult(name, one.seat.change, is_begun=True, is_practice=not one.counts)


def totals(rows: list[Row]) -> list[Total]:
    """Return the totals of the player, of `master` and of each friend."""
    found = []
    for column in zip(*(row.outcomes for row in rows if row.outcomes), strict=True):
        changes = [one.change for one in column if one.change is not None]
        wins = sum(change > 0 for change in changes)
        has_practice = any(one.is_practice and one.change is not None for one in column)
        found.append(Total(column[0].name, len(changes), wins, sum(changes), has_practice))
    return found


def chat_lines(day: date, rows: list[Row], streak: int) -> list[str]:
    """Return the day's results as lines to paste into a chat. They give away no card."""
    own = totals(rows)[0]
    changes = (row.outcomes[0].change if row.outcomes else None for row in rows)
    marks = ("⬜" if change is None else "✅" if change > 0 else "❌" for change in changes)
    late = sum(row.outcomes[0].is_practice for row in rows if row.outcomes)
    is_practice = late == own.played
    title = f"{_('Dou Dizhu')} · {_('Daily five')} {day}" + f" ({_('Practice')})" * is_practice
    lines = [title, f"{''.join(marks)} {own.wins}/{len(rows)} ({own.change:+})"]
    if late and not is_practice:
        lines.append(_("%(deals)s of them played later, as practice") % {"deals": late})
    if streak > 1 and not is_practice:
        run = ngettext("%(days)s day in a row", "%(days)s days in a row", streak)
        lines.append(run % {"days": streak})
    return [*lines, _("The same five deals. Can you do better?")]
