"""Serves the waiting room, and a room's panels at a table."""

from hashlib import sha256
from typing import Any

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django_htmx.http import HTMX_STOP_POLLING

from accounts.guests import known_user
from ddzsite.common import is_htmx
from ddzsite.common.links import link_to
from ddzsite.common.refusals import RefusalError
from games.models import Game
from games.scores import ledger
from games.tables import presence

from .. import places, rooms
from ..chat import PHRASES
from ..display import question_for, room_context, visitor_context
from ..models import Member, Room
from .entrance import find_room
from .forms import HostForm, ProfileForm


def _if_changed(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    if request.GET.get("version") == context["version"]:
        return HttpResponse(status=204)
    return render(request, template, context)


def _invitation(request: HttpRequest, room: Room) -> dict[str, Any]:
    link = link_to(request, room.get_absolute_url())
    qr = segno.make(link.url).svg_inline(omitsize=True, border=2, title=_("QR code"))
    return {"link": link, "qr": "" if link.is_local else qr}


@never_cache
def waiting_room(request: HttpRequest, slug: str) -> HttpResponse:
    try:
        room, member = find_room(request, slug)
    except RefusalError:
        if is_htmx(request):  # stop polling, and show why
            return redirect(request.path)
        raise
    if member and (game := rooms.game_under_way(room)):  # to play, or else to watch
        return redirect(game)
    if member:
        context = room_context(room, member, question=question_for(member))
        context["host_form"] = HostForm(instance=room)
    else:
        context = visitor_context(room, known_user(request))
    if not is_htmx(request):
        context |= _invitation(request, room) | {
            "profile": ProfileForm.suggested(known_user(request), room),
            "phrases": PHRASES,
            "title": _("%(name)s invites you to a game") % {"name": room.host()},
            "picture": link_to(request, static("art/icon-512.png")).url,
            "staked_game": ledger.staked_game(known_user(request)),
        }
        return render(
            request, "friends/room.html" if member else "friends/invitation.html", context
        )
    if ("member" in request.GET) != bool(member):  # removed, or seated from another tab
        return redirect(room)
    template = "friends/waiting.html" if member else "friends/ways_in.html"
    return _if_changed(request, template, context | {"is_update": True})


@never_cache
def people(request: HttpRequest, slug: str) -> HttpResponse:
    """Draw the room's dialog at the table: its invitation, or who is there."""
    room, member = find_room(request, slug)
    if member is None:
        return redirect(room)
    if "invitation" in request.GET:
        return render(request, "friends/link.html", {"room": room} | _invitation(request, room))
    context = room_context(room, member) | {"host_form": HostForm(instance=room)}
    return _if_changed(request, "friends/people.html", context)


@never_cache
def next_deal(request: HttpRequest, slug: str) -> HttpResponse:
    """Draw the foot of a result: who is ready, and the way to the next deal."""
    game, member = get_object_or_404(Game, slug=slug), rooms.member_of(known_user(request))
    if member is None or member.room_id != game.room_id:
        return _if_changed(request, "friends/next_deal.html", {"slug": slug, "version": "out"})
    presence.mark_present(member.user_id)
    following = rooms.game_under_way(member.room)
    # Someone who played, and has asked for neither a deal nor a seat, is left with the result.
    stays = not member.queued_at and _is_dealt_in(game, member.user_id)
    if following and (_is_dealt_in(following, member.user_id) or not stays):
        return redirect(following)
    context = room_context(member.room, member) | {"slug": slug}
    return _if_changed(request, "friends/next_deal.html", context)


@never_cache
def private_table(request: HttpRequest, slug: str) -> HttpResponse:
    """Turn away a visitor to a deal's address, unless they have been in its room before."""
    room, user = get_object_or_404(Room, games__slug=slug), known_user(request)
    if user and room.is_open and room.places.filter(user=user).exists():
        return redirect(room)
    message = _("This is a friends' table. To join it, ask someone there for its link or code.")
    raise RefusalError(message, 403, link=(reverse("friends"), _("Type a code")))


@never_cache
def notice(request: HttpRequest) -> HttpResponse:
    """Draw the notice that tells a member, on any other page, what their room needs of them."""
    user = known_user(request)
    if (member := rooms.member_of(user)) is None:
        context = {"place": user and places.latest_place(user)}
        return render(request, "friends/notice.html", context, status=HTMX_STOP_POLLING)
    presence.note_heartbeat(member.user_id)
    notices: dict[str, Any] = {"question": question_for(member)}
    if "at_table" not in request.GET:  # the table itself shows how the deals stand
        notices |= _deal_notices(member)
    version = sha256(repr(notices).encode()).hexdigest()[:12] if any(notices.values()) else ""
    if request.GET.get("version", "") == version:
        return HttpResponse(status=204)
    return render(
        request, "friends/notice.html", notices | {"version": version, "room": member.room}
    )


def _deal_notices(member: Member) -> dict[str, Any]:
    if game := rooms.game_under_way(member.room):
        is_dealt_in = _is_dealt_in(game, member.user_id)
        return {"table_url": game.get_absolute_url(), "is_dealt_in": is_dealt_in}
    is_unready = member.is_seated and not member.seed
    return {"is_awaited": is_unready and member.room.members.exclude(seed="").exists()}


def _is_dealt_in(game: Game, user_id: int) -> bool:
    return game.seats.filter(user=user_id, bot="").exists()
