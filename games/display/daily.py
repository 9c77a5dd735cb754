"""A day's five deals side by side, and the lines for a chat group."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from accounts.models import User
from games.daily import results
from games.daily.picking import LANDLORDS
from games.models import DailyTry, Player


class DealResult(NamedTuple):
    name: str
    change: int | None  # none while it is unknown


class Total(NamedTuple):
    name: str
    wins: int
    change: int


@dataclass(frozen=True)
class Row:
    """One deal. What the others did is shown once the player has finished it."""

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
    theirs = [(name_of(friend), results.tries_on(day, friend)) for friend in friends]

    def row(number: int) -> Row:
        one, as_landlord = own.get(number), LANDLORDS[number] == 0
        if one is None or one.seat.change is None:
            return Row(number, as_landlord, one)
        outcomes = (
            DealResult(pgettext("seat", "You"), one.seat.change),
            DealResult(_("Master bot"), one.deal.master_change),
            *(
                DealResult(name, tries[number].seat.change if number in tries else None)
                for name, tries in theirs
            ),
        )
        return Row(number, as_landlord, one, outcomes, results.crowd_beside(one))

    return list(map(row, numbers))


def totals(rows: list[Row]) -> list[Total]:
    """Over the deals that the player has finished."""
    found = []
    for column in zip(*(row.outcomes for row in rows if row.outcomes), strict=True):
        changes = [outcome.change or 0 for outcome in column]
        found.append(Total(column[0].name, sum(change > 0 for change in changes), sum(changes)))
    return found


def chat_lines(day: date, rows: list[Row], streak: int) -> list[str]:
    """They give away no card."""
    own = totals(rows)[0]
    marks = ("⬜" if not row.outcomes else "✅" if _won(row) else "❌" for row in rows)
    is_practice = not any(row.own and row.own.counts for row in rows)
    title = f"{_('Dou Dizhu')} · {_('Daily five')} {day}" + f" ({_('Practice')})" * is_practice
    lines = [title, f"{''.join(marks)} {own.wins}/{len(rows)} ({own.change:+})"]
    if streak > 1 and not is_practice:
        run = ngettext("%(days)s day in a row", "%(days)s days in a row", streak)
        lines.append(run % {"days": streak})
    return [*lines, _("The same five deals. Can you do better?")]


def _won(row: Row) -> bool:
    return (row.outcomes[0].change or 0) > 0
