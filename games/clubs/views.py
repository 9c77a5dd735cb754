"""Serves a club's pages, and takes its members' actions."""

from collections.abc import Callable
from datetime import date
from functools import partial, wraps
from typing import Any

from django import forms
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.guests import ensure_user, known_user
from ddzsite.common.forms import posted
from ddzsite.common.limits import Limit, client_address
from ddzsite.common.refusals import RefusalError
from games.contests import views as contests
from games.contests.models import Contest
from games.friends.forms import PRESETS
from games.friends.models import Room
from games.friends.views import entrance
from games.groups.display import preview
from games.groups.forms import IdForm, NameField, ProfileForm

from . import display, membership, weeks
from .models import Club, ClubContest, ClubMember, ClubTable
from .news import news_for

NEW_CLUBS = Limit("clubs by address", 20, 10)
CHANGES = Limit("club changes by user", 120, 10)
MOST_OPEN_CONTESTS, PAST_A_PAGE = 10, 30
View = Callable[..., HttpResponse]


class ClubForm(forms.Form):
    name = NameField(label=gettext_lazy("Name of the club"))


class MemberForm(ProfileForm):
    nickname = NameField(label=gettext_lazy("Nickname"))


class OnwardForm(forms.Form):
    contest = forms.SlugField(required=False)


class PageForm(forms.Form):
    page = forms.IntegerField(min_value=1, max_value=10_000)


def find_club(request: HttpRequest, slug: str) -> tuple[Club, ClubMember | None]:
    """Return the club that a link names and the visitor's place in it, noting a member's visit."""
    if (club := Club.objects.filter(slug=slug).first()) is None:
        raise membership.NoClubError
    member = club.members.filter(user=known_user(request)).first()
    if member:
        ClubMember.objects.filter(pk=member.pk).update(seen_at=timezone.now())
    return club, member


def for_members(view: View) -> View:
    """Wrap a view that takes a member, so that anyone else is sent to the invitation."""

    @never_cache
    @wraps(view)
    def wrapped(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponse:
        club, member = find_club(request, slug)
        if member is None:
            return redirect(club)
        if request.method == "POST":
            CHANGES.spend(member.user_id)
        return view(request, member, **arguments)

    return wrapped


@never_cache
def clubs(request: HttpRequest) -> HttpResponse:
    """List the visitor's clubs, and make a new one."""
    user, data = known_user(request), request.POST if request.method == "POST" else None
    form, profile = ClubForm(data), MemberForm.suggested(user) if data is None else MemberForm(data)
    if not (form.is_valid() and profile.is_valid()):
        context = {"form": form, "profile": profile, "news": news_for(user)}
        return render(request, "clubs/clubs.html", context)
    NEW_CLUBS.spend(client_address(request))
    club = membership.make(ensure_user(request), **form.cleaned_data, **profile.cleaned_data)
    return redirect(club)


@never_cache
def club_page(request: HttpRequest, slug: str, contest: str = "") -> HttpResponse:
    """Show a member the club, and anyone else an invitation that tells nothing but its name.

    The link to one of the club's contests names it, and leads a member on to it.
    """
    (club, member), user = find_club(request, slug), known_user(request)
    if member and contest:
        return redirect(_contest_or_club(club, contest))
    title = _("Join the club “%(name)s”") % {"name": club}
    summary = _(
        "Compare the daily five and play Dou Dizhu together. No sign-up, and nothing to install."
    )
    context = preview(request, title, summary, club.get_absolute_url()) | {"club": club}
    if member is None:
        context |= membership.ClubPlaces(club).context(user.pk if user else None) | {
            "profile": MemberForm.suggested(user),
            "contest_slug": contest,
            "is_kept_out": user and club.kept_out.contains(user),
        }
        return render(request, "clubs/invitation.html", context)
    state = display.ClubState(club.pk)
    panels = {
        name: display.draw_panel(state, member.user_id, name, slug)
        for name in display.MEMBERS_PANELS
    }
    context |= {"panels": panels, "is_alone": len(state.members) == 1, "has": display.installed()}
    return render(request, "clubs/club.html", context)


def _contest_or_club(club: Club, contest: str) -> Contest | Club:
    return display.contests_of(club).filter(slug=contest).first() or club


@for_members
def week(request: HttpRequest, member: ClubMember, monday: str) -> HttpResponse:
    """Show the whole standings of the open week, or of one that is over."""
    club = member.club
    weeks.close_past_week(club)
    try:
        day = date.fromisoformat(monday)
    except ValueError:
        raise Http404 from None
    if day == club.open_week:
        standings = weeks.standings(club, club.members.all(), weeks.open_scores(club))
    elif not (standings := list(club.standings.filter(monday=day))):
        raise Http404
    context = display.ranking_context(club, day, standings) | {"club": club}
    return render(request, "clubs/whole_week.html", context)


@for_members
def past(request: HttpRequest, member: ClubMember) -> HttpResponse:
    """List the club's earlier weeks, matches and contests, a page at a time."""
    weeks.close_past_week(member.club)
    form = PageForm(request.GET)
    page = form.cleaned_data["page"] if form.is_valid() else 1
    lists = display.past(member.club, slice((page - 1) * PAST_A_PAGE, page * PAST_A_PAGE))
    has_more = any(len(rows) == PAST_A_PAGE for rows in lists.values())
    context = {"club": member.club, "has": display.installed(), "next_page": has_more and page + 1}
    return render(request, "clubs/past.html", context | lists)


@for_members
def members(request: HttpRequest, member: ClubMember) -> HttpResponse:
    """List the members, with the owner's controls and the way to leave."""
    club, form = member.club, ClubForm(initial={"name": member.club})
    context = {"club": club, "me": member, "members": club.members.all(), "form": form}
    return render(request, "clubs/members.html", context)


@require_POST
def join(request: HttpRequest, slug: str) -> HttpResponse:
    (club, _member), profile = find_club(request, slug), posted(MemberForm, request)
    CHANGES.spend((user := ensure_user(request)).pk)
    membership.join(club, user, **profile)
    return redirect(_contest_or_club(club, posted(OnwardForm, request)["contest"]))


@require_POST
def ask_for_place(request: HttpRequest, slug: str) -> HttpResponse:
    (club, _member), profile = find_club(request, slug), posted(MemberForm, request)
    CHANGES.spend((user := ensure_user(request)).pk)
    membership.ask_for_place(club, user, profile["nickname"])
    return redirect(club)


@require_POST
@for_members
def act(request: HttpRequest, member: ClubMember, action: str) -> HttpResponse:
    """Carry out an action of a member's, and lead to the page that shows its effect."""
    club = member.club
    match action:
        case "leave" | "close":
            (membership.leave if action == "leave" else membership.close)(member)
            return redirect("clubs")
        case "remove" | "hand-over":
            change = membership.remove if action == "remove" else membership.hand_over
            change(member, posted(IdForm, request)["id"])
            return redirect("club_members", club.slug)
        case "answer":
            request_id = posted(IdForm, request)["id"]
            membership.answer(member, request_id, agrees="agrees" in request.POST)
        case "rename":
            membership.rename(member, posted(ClubForm, request)["name"])
        case "new-link":
            membership.replace_link(member)
            club.refresh_from_db()
        case _:
            raise Http404
    return redirect(club)


@for_members
def new_table(request: HttpRequest, member: ClubMember) -> HttpResponse:
    """Open a friends' table in the club: at once as a family game, or through their form."""
    if not display.installed()["friends"]:
        raise Http404
    if "at_once" not in request.POST:
        return entrance.friends(request, opened=partial(_take_table, member.club))
    room = entrance.open_table(request, Room(**PRESETS["family"]), member.nickname, member.portrait)
    _take_table(member.club, room)
    return redirect(room)


@transaction.atomic
def _take_table(club: Club, room: Room) -> None:
    ClubTable.objects.update_or_create(
        room=room, defaults={"club": membership.begin_change(club.pk)}
    )


@for_members
def new_contest(request: HttpRequest, member: ClubMember) -> HttpResponse:
    if not display.installed()["contests"]:
        raise Http404
    club = member.club
    if display.contests_of(club).unfinished().count() >= MOST_OPEN_CONTESTS:
        message = _("A club can have %(most)s unfinished contests at a time.")
        raise RefusalError(
            message % {"most": MOST_OPEN_CONTESTS}, link=(club.get_absolute_url(), club.name)
        )

    def take(contest: Contest) -> None:
        ClubContest.objects.create(club=membership.begin_change(club.pk), contest=contest)

    return contests.new(request, made=take)
