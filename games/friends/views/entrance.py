"""Serves the ways into a friends' table, and its waiting room."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.guests import ensure_user, known_user
from ddzsite.common.forms import posted
from ddzsite.common.limits import Limit, client_address
from ddzsite.common.refusals import RefusalError
from games.groups.display import preview
from games.groups.forms import ProfileForm
from games.scores import ledger
from games.tables import presence
from games.tables.capacity import capacity
from games.tables.forms import SeedForm

from .. import membership, returning, rooms
from ..chat import PHRASES
from ..display import RoomState, room_context
from ..forms import PRESETS, PresetForm, RoomForm
from ..models import Member, Room

NEW_ROOMS = Limit("rooms by user", 20, 10)
ACTIONS = Limit("table actions by user", 300, 10)
CODES_TRIED = Limit("wrong codes by address", 300, 10)  # of 100 million


def find_room(request: HttpRequest, text: str) -> tuple[Room, Member | None]:
    """Return the room that a link or code names, and the visitor's membership of it, if any."""
    if (room := rooms.room_by_link(text)) is None:
        try:  # a link can't be guessed, so only codes are limited
            CODES_TRIED.spend(client_address(request))
        except RefusalError as refusal:
            advice = _("The table's link and its QR code still work.")
            raise RefusalError(f"{refusal} {advice}", refusal.status) from None
        if (room := rooms.room_by_code(text)) is None:
            message = _("No table has that code. It may be mistyped, or the table has closed.")
            raise RefusalError(message, 404, link=(reverse("friends"), _("Type a code")))
        CODES_TRIED.refund(client_address(request))
    user = known_user(request)
    member = room.members.filter(user=user).first() if user else None
    if member:  # a page must not show its own reader as away
        presence.mark_present(member.user_id)
    return room, member


@never_cache
def friends(request: HttpRequest, opened: Callable[[Room], None] | None = None) -> HttpResponse:
    """Show the form for a table, or open one. A club passes `opened`, to take it as its own."""
    if code := request.GET.get("code"):
        return redirect(find_room(request, code)[0])
    if request.method == "POST":
        profile, form = ProfileForm(request.POST), RoomForm(request.POST)
    else:
        profile = ProfileForm.suggested(known_user(request))
        form = RoomForm(initial=PRESETS["family"])
    if not (profile.is_valid() and form.is_valid()):
        context = {"profile": profile, "form": form, "room": rooms.room_of(known_user(request))}
        presets = {"presets": PRESETS, "preset_form": PresetForm(request.POST or None)}
        return render(request, "friends/open.html", context | presets)
    room = open_table(request, form.instance, **profile.cleaned_data)
    if opened:
        opened(room)
    return redirect(room)


def open_table(request: HttpRequest, room: Room, nickname: str, portrait: str) -> Room:
    """Open a room with the visitor as its host, within the limits, and return it."""
    capacity.refuse_if_full()
    user = ensure_user(request)
    NEW_ROOMS.spend(user.pk)
    return membership.open_room(room, user, nickname, portrait)


@never_cache
def room_page(request: HttpRequest, slug: str) -> HttpResponse:
    """Show a member the waiting room, or the deal under way, and anyone else the invitation."""
    (room, member), user = find_room(request, slug), known_user(request)
    if member and (game := rooms.game_under_way(room)):
        return redirect(game)
    context = room_context(RoomState(room.pk), user.pk if user else None) | _link(request, room)
    if member:
        context |= {"phrases": PHRASES, "staked_game": ledger.staked_game(user)}
        return render(request, "friends/room.html", context)
    context["profile"] = ProfileForm.suggested(user, [one.portrait for one in context["people"]])
    return render(request, "friends/invitation.html", context)


@never_cache
def link(request: HttpRequest, slug: str) -> HttpResponse:
    """Draw the room's code, link and QR code for the dialog at the table."""
    return render(request, "groups/link.html", _link(request, find_room(request, slug)[0]))


def _link(request: HttpRequest, room: Room) -> dict[str, Any]:
    title = _("%(name)s invites you to a game") % {"name": room.host()}
    summary = _(
        "Table %(room)s. Tap to take a seat or to watch: no sign-up, and nothing to install."
    )
    return preview(request, title, summary % {"room": room}, room.get_absolute_url()) | {
        "code": room
    }


@never_cache
def private_table(request: HttpRequest, slug: str) -> HttpResponse:
    """Turn away a visitor to a deal's address, unless they have been in its room before."""
    room, user = get_object_or_404(Room, games__slug=slug), known_user(request)
    if user and room.is_open and room.places.filter(user=user).exists():
        return redirect(room)
    message = _("This is a friends' table. To join it, ask someone there for its link or code.")
    raise RefusalError(message, 403, link=(reverse("friends"), _("Type a code")))


@require_POST
def join(request: HttpRequest, slug: str) -> HttpResponse:
    room, _member = find_room(request, slug)
    profile, seeds = posted(ProfileForm, request), posted(SeedForm, request)
    newcomer = Member(user=ensure_user(request), seed=seeds["seed"], **profile)
    ACTIONS.spend(newcomer.user_id)
    membership.join(room, newcomer, seeds["ticket"], sits="watch" not in request.POST)
    return redirect(room)


@require_POST
def ask_for_place(request: HttpRequest, slug: str) -> HttpResponse:
    room, _member = find_room(request, slug)
    nickname = posted(ProfileForm, request)["nickname"]
    ACTIONS.spend((user := ensure_user(request)).pk)
    returning.ask(room, user, nickname)
    return redirect(room)  # the page's socket must learn of a new guest
