"""Opening a friends' table, and its waiting room."""

import random
from hashlib import sha256
from typing import Any

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.guests import ensure_user, known_user
from ddzsite.common.limits import client_address
from ddzsite.common.refusals import RefusalError
from games.display.people import PEOPLE
from games.engine.cards import SEATS
from games.friends import membership
from games.friends.addresses import link_to
from games.models import Member, Room
from games.scores import ledger
from games.tables.capacity import capacity
from games.tables.seeds import ServerSeed

from .forms import ClockForm, NicknameForm, RoomForm, SeedForm, posted
from .limits import CODES_TRIED, NEW_GAMES, NEW_ROOMS


def _room(request: HttpRequest, code: str) -> tuple[Room, Member | None]:
    """Every use of a code passes here, and only wrong ones count towards the limit."""
    room, user = membership.find_room(code), known_user(request)
    if room and user and (member := room.members.filter(user=user).first()):
        return room, member
    CODES_TRIED.spend(client_address(request))
    if room is None:
        message = _("No table has that code. It may be mistyped, or the table has closed.")
        raise RefusalError(message, 404, link=(reverse("friends"), _("Type a code")))
    CODES_TRIED.refund(client_address(request))
    return room, None


def _member(request: HttpRequest, code: str) -> Member:
    if member := _room(request, code)[1]:
        return member
    raise RefusalError(_("You have no seat at this table."), 403)


def _nickname(request: HttpRequest) -> dict[str, str]:
    """A suggestion, so that taking a seat needs no typing."""
    user = known_user(request)
    if user and not user.is_guest:
        return {"nickname": user.username}
    if user and (seat := user.seats.exclude(nickname="").order_by("game").last()):
        return {"nickname": seat.nickname}
    return {"nickname": _("Player %(number)s") % {"number": random.randrange(100, 1000)}}


@never_cache
def friends(request: HttpRequest) -> HttpResponse:
    if code := request.GET.get("code"):
        return redirect(_room(request, code)[0])
    form = RoomForm(request.POST if request.method == "POST" else None, initial=_nickname(request))
    if not form.is_valid():
        room = membership.room_of(known_user(request))
        return render(request, "friends/open.html", {"form": form, "room": room})
    capacity.require_room()
    user = ensure_user(request)
    NEW_ROOMS.spend(user.pk)
    return redirect(membership.open_room(form.instance, user, form.cleaned_data["nickname"]))


@never_cache
def room(request: HttpRequest, code: str) -> HttpResponse:
    try:
        room, member = _room(request, code)
    except RefusalError:
        if request.headers.get("HX-Request"):  # stop polling, and show why
            return redirect(request.path)
        raise
    game = membership.game_under_way(room)
    if member:
        membership.note_presence(member.user_id)
        if game and game.seats.filter(user=member.user_id, bot="").exists():
            return redirect(game)
    context = _seating(room, member) | {"playing": game is not None}
    context["version"] = sha256(f"{context} {room.clock}".encode()).hexdigest()[:12]
    if request.headers.get("HX-Request") and request.GET.get("version") == context["version"]:
        return HttpResponse(status=204)
    context |= _nickname(request)
    if request.headers.get("HX-Request"):
        return render(request, "friends/seating.html", context)
    link = link_to(request, room.get_absolute_url())
    context |= {
        "link": link,
        "qr": not link.is_local
        and segno.make(link.url).svg_inline(omitsize=True, border=2, title=_("QR code")),
        "staked_game": ledger.staked_game(known_user(request)),
    }
    return render(request, "friends/room.html", context)


def _seating(room: Room, member: Member | None) -> dict[str, Any]:
    members, tally, host = list(room.members.all()), room.tally(), room.host()
    by_index = {one.index: one for one in members}
    seats: list[dict[str, Any]] = []
    for index in SEATS:
        one = by_index.get(index)
        seats.append(
            {
                "name": one and one.nickname,
                "portrait": PEOPLE[index],
                "is_host": one == host,
                "is_me": one and one == member,
                "is_ready": one and bool(one.seed),
                "is_away": one and one.is_away,
                "total": tally[index, one.user_id if one else None],
            }
        )
    return {
        "room": room,
        "member": member,
        "is_host": member == host,
        "is_full": len(members) == len(SEATS),
        "has_played": bool(tally),
        "seats": seats,
        "rest": -sum(seat["total"] for seat in seats),  # every deal sums to zero
        "unready": [one.nickname for one in members if not one.seed and one != member],
        "offer": ServerSeed.for_room(room),
    }


@require_POST
def join(request: HttpRequest, code: str) -> HttpResponse:
    room, _seated = _room(request, code)
    nickname, seeds = posted(NicknameForm, request)["nickname"], posted(SeedForm, request)
    membership.join(room, ensure_user(request), nickname, seeds["ticket"], seeds["seed"])
    return redirect(room)


@require_POST
def ready(request: HttpRequest, code: str, start: bool = False) -> HttpResponse:
    room, member = _room(request, code)
    if member:
        seeds = posted(SeedForm, request)
        capacity.require_room()
        NEW_GAMES.spend(member.user_id)
        membership.get_ready(member, seeds["ticket"], seeds["seed"], start=start)
    return redirect(room)


@never_cache
def clock(request: HttpRequest, code: str) -> HttpResponse:
    """Sets the clock, or gives the form for that to whoever is the host now."""
    if request.method == "POST":
        membership.set_clock(_member(request, code), posted(ClockForm, request)["clock"])
        return HttpResponse(status=204)
    user = known_user(request)
    room = membership.room_of(user)
    if room and room.code == code and (host := room.host()) and host.user == user:
        return render(request, "friends/clock.html", {"room": room})
    return HttpResponse()


@require_POST
def leave(request: HttpRequest, code: str) -> HttpResponse:
    member = _member(request, code)
    membership.leave_room(member.room, member.user)
    return redirect("lobby")
