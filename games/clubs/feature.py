"""Plugs clubs into the site.

They are installed before the daily five, so a merge copies a guest's scores while the tries are
still the guest's.
"""

from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.db.models import Count, F, Q, QuerySet
from django.dispatch import receiver
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.events import guest_merged, user_deleted
from accounts.guests import known_user
from accounts.models import User
from ddzsite.common.broadcast import announce_on_commit
from ddzsite.common.refusals import RefusalError
from ddzsite.common.slots import fill_slot
from games.contests.contests import contest_changed, contest_visited
from games.contests.models import Contest
from games.events import auditing, exporting, game_ended, tidying
from games.friends.models import Match
from games.friends.rooms import room_changed, room_reopened
from games.friends.scoreboard import scoreboard_visited
from games.models import GameKind, Seat

from . import membership, weeks
from .models import Club, ClubMember, ClubTable, this_monday
from .news import news_for

DEAD_AFTER = timedelta(days=730)  # in which no member has visited or played


def lobby_context(request: HttpRequest) -> dict[str, Any]:
    return {"news": next(iter(news_for(known_user(request))), None)}


fill_slot("lobby_together", "clubs/in_lobby.html", lobby_context, order=2)
fill_slot("help", "clubs/help.html")
fill_slot("contest_page", "clubs/way_back.html")
guest_merged.connect(membership.carry_over)
user_deleted.connect(membership.forget)


@receiver(game_ended, sender=GameKind.DAILY)
def record_daily_result(seats: list[Seat], **event: Any) -> None:
    for member in ClubMember.objects.filter(user=seats[0].user_id).order_by("club"):
        with suppress(membership.NoClubError):  # it has closed this instant
            club = membership.begin_change(member.club_id)
            for place in club.members.filter(pk=member.pk):
                weeks.copy_scores(place, member.user)


@receiver(room_changed)
def show_table(room_id: int, **event: Any) -> None:
    _tell_pages(Club.objects.filter(tables__room=room_id))


@receiver(room_reopened)
def give_up_table(room_id: int, **event: Any) -> None:
    """Take a table off its club's page, as its host may now mean it for other people."""
    show_table(room_id)
    ClubTable.objects.filter(room=room_id).delete()


@receiver(contest_changed)
def show_contest(contest: Contest, **event: Any) -> None:
    _tell_pages(Club.objects.filter(contests__contest=contest))


def _tell_pages(clubs: QuerySet[Club]) -> None:
    for club in clubs:
        announce_on_commit(club.group)


@receiver(scoreboard_visited)
def let_members_see(match: Match, user: User | None, **event: Any) -> bool:
    return ClubMember.objects.filter(user=user, club__tables__room=match.room_id).exists()


@receiver(contest_visited)
def keep_strangers_out(contest: Contest, user: User | None, **event: Any) -> str | None:
    """Refuse a club's contest to all but members, who invite others to it by way of the club."""
    if (club := Club.objects.filter(contests__contest=contest).first()) is None:
        return None
    if not club.members.filter(user=user).exists():
        message = _("This contest is a club's. Ask someone in it for the club's link.")
        raise RefusalError(message, 403)
    return reverse("club_to_contest", args=[club.slug, contest.slug])


@receiver(exporting)
def export(user: User, **event: Any) -> dict[str, Any]:
    """Return the user's places in clubs, and their rows in the weeks that are over."""
    places = [
        {
            "club": member.club.name,
            "nickname": member.nickname,
            "portrait": member.portrait,
            "is_owner": member.is_owner,
            "joined_at": member.joined_at,
            "this_week": list(
                member.scores.values("score", day=F("deal__day"), number=F("deal__number"))
            ),
        }
        for member in user.club_places.select_related("club")
    ]
    standings = [
        {
            "club": one.club.name,
            "monday": one.monday,
            "rank": one.rank,
            "points": one.tenths / 10,
            "deals": one.deals,
        }
        for one in user.week_standings.select_related("club").order_by("monday", "club")
    ]
    return {"clubs": places, "club_weeks": standings}


@receiver(auditing)
def audit(**event: Any) -> Iterator[str]:
    owners = Count("members", filter=Q(members__is_owner=True))
    for club in Club.objects.annotate(owners=owners).exclude(owners=1):
        yield f"club {club.slug} has {club.owners} owners"
    yield from weeks.differences()


@receiver(tidying)
def tidy(**event: Any) -> str:
    """Store the weeks that are over, and delete the clubs that have long been dead."""
    for club in Club.objects.filter(open_week__lt=this_monday()):
        weeks.close_past_week(club)
    ClubTable.objects.filter(room__is_open=False, room__matches=None).delete()
    long_ago = timezone.now() - DEAD_AFTER
    unvisited = Club.objects.exclude(members__seen_at__gt=long_ago)
    dead = unvisited.exclude(standings__monday__gt=long_ago.date())
    return f"closed {dead.delete()[1].get(Club._meta.label, 0)} dead clubs"
