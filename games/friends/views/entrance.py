"""Serves the ways into a friends' table: opening one, a link, and a code."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.guests import ensure_user, known_user
from ddzsite.common import is_htmx
from ddzsite.common.forms import posted
from ddzsite.common.limits import Limit, client_address
from ddzsite.common.refusals import RefusalError
from games.tables import presence
from games.tables.capacity import capacity
from games.tables.forms import SeedForm

from .. import membership, returning, rooms
from ..models import Member, Room
from .forms import PlaceForm, ProfileForm, RoomForm

NEW_ROOMS = Limit("rooms by user", 20, 10)
CODES_TRIED = Limit("wrong codes by address", 300, 10)  # of 100 million


def look_again(request: HttpRequest, room: Room) -> HttpResponse:
    """Answer a change to a room: the page stays as it is, and its panels are fetched again."""
    if not is_htmx(request):
        return redirect(room)
    return HttpResponse(status=204, headers={"HX-Trigger": "room:changed"})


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
def friends(request: HttpRequest) -> HttpResponse:
    if code := request.GET.get("code"):
        return redirect(find_room(request, code)[0])
    if request.method == "POST":
        profile, form = ProfileForm(request.POST), RoomForm(request.POST)
    else:
        profile, form = ProfileForm.suggested(known_user(request)), RoomForm()
    if not (profile.is_valid() and form.is_valid()):
        context = {"profile": profile, "form": form, "room": rooms.room_of(known_user(request))}
        return render(request, "friends/open.html", context)
    capacity.require_room()
    user = ensure_user(request)
    NEW_ROOMS.spend(user.pk)
    return redirect(membership.open_room(form.instance, user, **profile.cleaned_data))


@require_POST
def join(request: HttpRequest, slug: str) -> HttpResponse:
    room, _member = find_room(request, slug)
    profile, seeds = posted(ProfileForm, request), posted(SeedForm, request)
    newcomer = Member(user=ensure_user(request), seed=seeds["seed"], **profile)
    membership.join(room, newcomer, seeds["ticket"], sits="watch" not in request.POST)
    return redirect(room)


@require_POST
def ask_for_place(request: HttpRequest, slug: str) -> HttpResponse:
    room, _member = find_room(request, slug)
    place_id = posted(PlaceForm, request)["place"]
    returning.ask(room, ensure_user(request), place_id)
    return look_again(request, room)
