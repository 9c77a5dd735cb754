"""Draws a club's panels for one member or visitor, from a state that is loaded once for all."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from functools import cached_property, partial
from typing import Any

from django.apps import apps
from django.db.models import Prefetch, QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ddzsite.common.panels import seconds_until_next
from ddzsite.common.refusals import RedirectError
from games.contests.models import Contest, ContestQuerySet
from games.daily.models import DailyDeal
from games.daily.picking import LANDLORDS
from games.engine.cards import SEATS
from games.friends.models import Match, Room, Rotation, Standing
from games.friends.rooms import next_seed
from games.groups.display import Row, SharedHtml
from games.tables.templatetags.cards import signed

from . import weeks
from .membership import ClubPlaces
from .models import Club, ClubMember, WeekStanding

TEMPLATE = "clubs/panels.html"
RANKED_ON_PAGE, LATEST_ON_PAGE = 20, 4  # the rest are a tap away
MEMBERS_PANELS = ("heading", "today", "activities", "week", "past")


def installed() -> dict[str, bool]:
    """Return which of the features that a club shows this site has."""
    return {name: apps.is_installed(f"games.{name}") for name in ("daily", "friends", "contests")}


def open_tables(club: Club) -> QuerySet[Room]:
    return Room.objects.filter(in_club__club=club, is_open=True).order_by("pk")


def contests_of(club: Club) -> ContestQuerySet:
    return Contest.objects.filter(in_club__club=club).order_by("-pk")


def past(club: Club, part: slice) -> dict[str, Any]:
    """Return a part of each list of what is over in a club, the latest first."""
    firsts = club.standings.filter(rank=1).order_by("-monday", "pk")
    mondays = list(firsts.order_by("-monday").values_list("monday", flat=True).distinct()[part])
    winners: dict[date, list[WeekStanding]] = defaultdict(list)
    for standing in firsts.filter(monday__in=mondays):
        winners[standing.monday].append(standing)
    matches = Match.objects.filter(room__in_club__club=club, deals_played__gt=0).order_by("-pk")
    people = Standing.objects.exclude(place=None).select_related("place").order_by("-total", "pk")
    return {
        "winners": list(winners.items()),
        "matches": list(matches.prefetch_related(Prefetch("standings", people, "people"))[part]),
        "finished_contests": list(contests_of(club).filter(ends_at__lte=timezone.now())[part]),
    }


def ranking_context(club: Club, monday: date, standings: Iterable[WeekStanding]) -> dict[str, Any]:
    """Return what groups/ranking.html needs to show a week."""
    days = (date_format(monday + timedelta(day), "n/j") for day in (0, 6))
    rows = [
        Row(
            one.rank,
            one.portrait,
            str(one),
            ngettext("%(deals)s deal", "%(deals)s deals", one.deals) % {"deals": one.deals},
            f"{one.tenths / 10:g}",
        )
        for one in standings
    ]
    return {"title": club.name, "subtitle": f"{_('Daily five')} · {' – '.join(days)}", "rows": rows}


class ClubState:
    """Holds everything that a club's panels show, so that drawing them makes no query."""

    def __init__(self, club_id: int) -> None:
        self.loaded_at = timezone.now()
        if (club := Club.objects.filter(pk=club_id).first()) is None:
            raise RedirectError(reverse("clubs"))
        weeks.close_past_week(club)
        self.club, self.old_places = club, ClubPlaces(club)
        self.members = {member.user_id: member for member in self.old_places.claimable.values()}
        scores = weeks.open_scores(club)
        self.standings = weeks.standings(club, self.members.values(), scores)
        today = dict(DailyDeal.objects.filter(day=timezone.localdate()).values_list("number", "pk"))
        self.today = [scores.get(today.get(number, 0), {}) for number in LANDLORDS]
        self.tables = list(open_tables(club).prefetch_related("members"))
        self.contests = list(contests_of(club).unfinished())
        self.past = past(club, slice(LATEST_ON_PAGE))
        self.shared = SharedHtml()

    def seconds_valid(self) -> float:
        """Return how long it is until time alone changes a panel."""
        tomorrow = timezone.localdate(self.loaded_at) + timedelta(1)
        moments = [timezone.make_aware(datetime.combine(tomorrow, time()))]
        moments += [contest.ends_at for contest in self.contests if contest.ends_at]
        return seconds_until_next([*moments, *self.old_places.timed_changes()], self.loaded_at)

    @cached_property
    def rows_of_today(self) -> dict[ClubMember, SafeString]:
        """The table row of each member: the best of today first, and those yet to play last.

        A template would take longer over 1,000 cells than all the rest of the page.
        """
        results = {one: [deal.get(one.pk) for deal in self.today] for one in self.members.values()}

        def order(member: ClubMember) -> tuple[bool, int]:
            scores = [score for score in results[member] if score is not None]
            return not scores, -sum(scores)

        row = '<tr><th scope="row">{}</th>{}</tr>'
        return {
            one: format_html(row, one.nickname, mark_safe("".join(map(_cell, results[one]))))
            for one in sorted(results, key=order)
        }


def _cell(score: int | None) -> str:
    if score is None:
        return "<td>·</td>"
    return f'<td class="{"gain" if score > 0 else "loss"}">{signed(score)}</td>'


def draw_panel(state: ClubState, user_id: int | None, panel: str, slug: str) -> str:
    """Return the HTML of a panel for a page that was opened by a slug, or raise RedirectError."""
    club, member = state.club, state.members.get(user_id or 0)
    if slug != club.slug or panel not in (MEMBERS_PANELS if member else ["ways_in"]):
        # Only a member may learn of a new link.
        raise RedirectError(reverse("club", args=[club.slug if member else slug]))
    context: dict[str, Any] = {"club": club, "me": member, "has": installed(), "panel": panel}
    match panel:
        case "heading" | "ways_in":
            context |= state.old_places.context(user_id) | {"size": len(state.members)}
        case "today" if member:
            rows = state.rows_of_today
            own_first = sorted(rows, key=lambda one: one != member)
            context |= {
                "numbers": LANDLORDS,
                "rows": mark_safe("".join(rows[one] for one in own_first)),
                "own_finished": sum(member.pk in deal for deal in state.today),
            }
        case "week":
            ranked = partial(
                ranking_context, club, club.open_week, state.standings[:RANKED_ON_PAGE]
            )
            context |= {
                "ranking": state.standings and state.shared.render("groups/ranking.html", ranked),
                "has_more": len(state.standings) > RANKED_ON_PAGE,
                "own": next((one for one in state.standings if one.user_id == user_id), None),
            }
        case "activities":
            context |= {
                "contests": state.contests + state.past["finished_contests"],
                "tables": [_table_context(room, user_id) for room in state.tables],
            }
        case "past":
            return state.shared.render(TEMPLATE, lambda: context | state.past, panel)
    return render_to_string(TEMPLATE, context)


def _table_context(room: Room, user_id: int | None) -> dict[str, Any]:
    people = room.members.all()
    return {
        "room": room,
        "seed": next_seed(room).sealed,
        "names": " / ".join(one.nickname for one in people),
        "is_own": any(one.user_id == user_id for one in people),
        "has_queue": room.rotation != Rotation.STAY,
        "has_seat": sum(one.is_seated for one in people) < len(SEATS),
    }
