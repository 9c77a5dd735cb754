"""Reads how a player's day went, and how their friends' and everyone else's did."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from accounts.models import User

from .models import DailyTry


class DaySoFar(NamedTuple):
    played: int
    won: int
    streak: int

    @property
    def lost(self) -> int:
        return self.played - self.won


class Crowd(NamedTuple):
    """Counts the others who finished a deal, having begun it on its day."""

    players: int
    winners: int

    @property
    def percent(self) -> int:
        return round(100 * self.winners / self.players) if self.players else 0


def tries_on(day: date, user: User | None) -> dict[int, DailyTry]:
    """Return the user's tries of a day, by the deal's number."""
    tries = DailyTry.objects.filter(user=user, deal__day=day).select_related("deal", "seat__game")
    return {one.deal.number: one for one in tries.order_by("deal__number")}


def tries_by_user(day: date, users: Sequence[User]) -> dict[int, dict[int, DailyTry]]:
    """Return everyone's tries of the day, by user id and then by the deal's number."""
    found: dict[int, dict[int, DailyTry]] = defaultdict(dict)
    tries = DailyTry.objects.filter(user__in=users, deal__day=day)
    for one in tries.select_related("deal", "seat"):
        found[one.user_id][one.deal.number] = one
    return found


def today_so_far(user: User | None) -> DaySoFar:
    if user is None:
        return DaySoFar(0, 0, 0)
    today = _finished().filter(user=user, deal__day=timezone.localdate())
    changes = list(today.values_list("seat__change", flat=True))
    won = sum((change or 0) > 0 for change in changes)
    return DaySoFar(len(changes), won, streak(user))


def streak(user: User | None) -> int:
    """Return the run of days with a deal that counted. Today doesn't break it until it is over.

    A run also goes on if the player came back within 24 hours of the end of the day that they
    last played, so that a change of time zone breaks none.
    """
    counted = _finished().filter(user=user, counts=True).order_by("-deal__day", "-pk")
    rows = counted.values_list("deal__day", "deal__shared__opens_at", "seat__game__started_at")
    first_tries = {day: (ended_at, begun_at) for day, ended_at, begun_at in rows}
    later_day, came_back_at = timezone.localdate(), timezone.now()
    for length, (day, (ended_at, begun_at)) in enumerate(first_tries.items()):
        if later_day - day > timedelta(1) and came_back_at - ended_at >= timedelta(1):
            return length
        later_day, came_back_at = day, begun_at
    return len(first_tries)


def crowd_beside(own: DailyTry) -> Crowd:
    others = _finished().filter(deal=own.deal_id, counts=True).exclude(pk=own.pk)
    winners = Count("pk", filter=Q(seat__change__gt=0))
    return Crowd(**others.aggregate(players=Count("pk"), winners=winners))


def progress_by_day(user: User | None, since: date) -> dict[date, int]:
    """Return how many of each day's deals the user has finished."""
    days = _finished().filter(user=user, deal__day__gte=since).values_list("deal__day")
    return dict(days.annotate(Count("pk")))


def _finished() -> QuerySet[DailyTry]:
    return DailyTry.objects.filter(seat__change__isnull=False)
