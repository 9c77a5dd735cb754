"""How a player's day went, beside `master`'s, their friends' and everyone else's."""

from datetime import date, timedelta
from itertools import count
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.models import DailyFriend, DailyTry

MOST_FRIENDS = 6  # the latest, in one comparison


class DaySoFar(NamedTuple):
    played: int
    won: int
    streak: int


class Crowd(NamedTuple):
    """The others who finished a deal, having begun it on its day."""

    players: int
    winners: int

    @property
    def percent(self) -> int:
        return round(100 * self.winners / self.players) if self.players else 0


def tries_on(day: date, user: User | None) -> dict[int, DailyTry]:
    """By number."""
    tries = DailyTry.objects.filter(user=user, deal__day=day).select_related("deal", "seat__game")
    return {one.deal.number: one for one in tries.order_by("deal__number")}


def today_so_far(user: User | None) -> DaySoFar:
    if user is None:
        return DaySoFar(0, 0, 0)
    today = _finished().filter(user=user, deal__day=timezone.localdate())
    changes = list(today.values_list("seat__change", flat=True))
    return DaySoFar(len(changes), sum((change or 0) > 0 for change in changes), streak(user))


def streak(user: User | None) -> int:
    """The run of days with a deal that counted. Today doesn't break it until it is over."""
    days = set(_finished().filter(user=user, counts=True).values_list("deal__day", flat=True))
    today = timezone.localdate()
    last = today if today in days else today - timedelta(1)
    return next(back for back in count() if last - timedelta(back) not in days)


def crowd_beside(own: DailyTry) -> Crowd:
    others = _finished().filter(deal=own.deal_id, counts=True).exclude(pk=own.pk)
    winners = Count("pk", filter=Q(seat__change__gt=0))
    return Crowd(**others.aggregate(players=Count("pk"), winners=winners))


def shared_try(day: date, slug: str) -> DailyTry | None:
    """The one that a friend's link names."""
    return DailyTry.objects.filter(deal__day=day, slug=slug).first() if slug.isalnum() else None


def befriend(user: User, shared: DailyTry) -> None:
    if shared.user_id != user.pk:
        DailyFriend.objects.get_or_create(user=user, shared=shared)


def friends_on(day: date, user: User | None, shared: DailyTry | None) -> list[User]:
    """Those by whose links the user has come, this visit's first."""
    links = DailyFriend.objects.filter(user=user, shared__deal__day=day).order_by("-pk")
    earlier = [link.shared for link in links.select_related("shared__user")[:MOST_FRIENDS]]
    friends = dict.fromkeys(one.user for one in (shared, *earlier) if one and one.user != user)
    return list(friends)[:MOST_FRIENDS]


def progress_by_day(user: User | None, since: date) -> dict[date, int]:
    """How many of each day's deals the user has finished."""
    days = _finished().filter(user=user, deal__day__gte=since).values_list("deal__day")
    return dict(days.annotate(Count("pk")))


def _finished() -> QuerySet[DailyTry]:
    return DailyTry.objects.filter(seat__change__isnull=False)
