"""Records who compares a day with whom. Following a friend's link shows each to the other."""

from collections.abc import Iterable
from datetime import date

from django.db.models import Q

from accounts.models import User

from .models import DailyFriend, DailyTry


def shared_tries(slugs: Iterable[str]) -> list[DailyTry]:
    """Return the tries that these links name."""
    tries = DailyTry.objects.filter(slug__in=[slug for slug in slugs if slug.isalnum()])
    return list(tries.select_related("deal", "user__player"))


def follow(user: User, shared: Iterable[DailyTry]) -> None:
    """Record that the user has followed these links."""
    links = [DailyFriend(user=user, shared=one) for one in shared if one.user_id != user.pk]
    DailyFriend.objects.bulk_create(links, ignore_conflicts=True)


def friends_on(day: date, user: User | None) -> list[User]:
    """Return those whose link for the day the user followed, or who followed the user's."""
    links = DailyFriend.objects.filter(Q(user=user) | Q(shared__user=user), shared__deal__day=day)
    pairs = links.select_related("user__player", "shared__user__player").order_by("-pk")
    people = (one for link in pairs for one in (link.user, link.shared.user))
    return list(dict.fromkeys(one for one in people if one != user))


def move_followers(old: DailyTry, new: DailyTry) -> None:
    """Hand the followers of a try's link to the try that replaces it."""
    known = DailyFriend.objects.filter(shared=new).values("user")
    DailyFriend.objects.filter(shared=old).exclude(user__in=known).update(shared=new)


def carry_over(guest: User, account: User) -> None:
    """Give the account the links that the guest followed."""
    known = account.daily_friends.values("shared")
    guest.daily_friends.exclude(shared__in=known).update(user=account)
