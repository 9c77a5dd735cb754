"""Takes a member's actions. Each leaves the page as it is, and its panels then update."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.guests import known_user
from ddzsite.common.forms import changed, posted
from ddzsite.common.refusals import RefusalError
from games.groups.forms import IdForm
from games.groups.views import acted
from games.tables.capacity import allow_new_game
from games.tables.forms import SeedForm

from .. import chat, dealing, following, hosting, membership, returning
from ..forms import HostForm, PhraseForm
from ..models import Member
from ..rooms import member_of
from .entrance import ACTIONS, find_room


def member_action(act: Callable[[HttpRequest, Member], None]) -> Callable[..., HttpResponse]:
    @require_POST
    @wraps(act)
    def view(request: HttpRequest, slug: str) -> HttpResponse:
        room, member = find_room(request, slug)
        if member is None:
            link = room.get_absolute_url(), _("Back to that table")
            raise RefusalError(_("You are not at this table."), 403, link)
        ACTIONS.spend(member.user_id)
        act(request, member)
        return acted(request, room.get_absolute_url())

    return view


@member_action
def ready(request: HttpRequest, member: Member) -> None:
    seeds = posted(SeedForm, request)
    allow_new_game(member.user_id)
    dealing.get_ready(member, seeds["ticket"], seeds["seed"], start="start" in request.POST)


@member_action
def queue(request: HttpRequest, member: Member) -> None:
    membership.ask_for_seat(member, wanted=request.POST.get("wanted") == "yes")


@member_action
def say(request: HttpRequest, member: Member) -> None:
    chat.say(member, posted(PhraseForm, request)["phrase"])


@member_action
def show_hand(request: HttpRequest, member: Member) -> None:
    change = following.stop_showing if "stop" in request.POST else following.show_hand
    change(member, posted(IdForm, request)["id"])


@member_action
def change_settings(request: HttpRequest, member: Member) -> None:
    hosting.change_settings(member, **changed(HostForm, request))


@member_action
def remove(request: HttpRequest, member: Member) -> None:
    hosting.remove(member, posted(IdForm, request)["id"])


@member_action
def hand_over(request: HttpRequest, member: Member) -> None:
    hosting.hand_over(member, posted(IdForm, request)["id"])


@member_action
def free_seat(request: HttpRequest, member: Member) -> None:
    hosting.free_seat(member, posted(IdForm, request)["id"])


@member_action
def answer(request: HttpRequest, member: Member) -> None:
    returning.answer(member, posted(IdForm, request)["id"], agrees="agrees" in request.POST)


@require_POST
def leave(request: HttpRequest, slug: str) -> HttpResponse:
    """Leave the room for the lobby. A second tap finds them gone, and is no error."""
    member = member_of(known_user(request))
    if member and member.room.slug == slug:
        membership.leave_room(member.room, member.user)
    return redirect("lobby")
