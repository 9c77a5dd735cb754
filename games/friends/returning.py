"""Lets someone who has lost their browser ask for their old place, and the host answer."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from ddzsite.common.refusals import RefusalError
from games.models import Player

from . import chat, membership, places, seating
from .models import Member, Place, PlaceRequest, Room
from .rooms import game_under_way, locked, tell_pages

LASTS = timedelta(minutes=10)  # a request that nobody answers, and likewise a refusal


def current_requests(room: Room) -> list[PlaceRequest]:
    """Return the requests that were lately refused, and then those that await an answer.

    One is set aside while the owner of its place is online.
    """
    recent = PlaceRequest.objects.filter(place__room=room, at__gt=timezone.now() - LASTS)
    current = recent.filter(Q(is_refused=True) | Q(place__in=places.vacated_places(room)))
    return list(current.select_related("place").order_by("-is_refused", "pk"))


def answerer(room: Room, place: Place) -> Member | None:
    """Return who answers a request for a place: the host, or else the longest-standing member.

    Only those who were at the table with its owner qualify. Otherwise a stranger could join a
    table where all are offline, and vouch for their own second browser.
    """
    members = room.members.all()
    owner = next((member for member in members if member.place_id == place.pk), None)
    last_seen = owner.last_seen if owner else place.left_at or place.entered_at
    witnesses = [one for one in members if one != owner and one.place.arrived_at <= last_seen]
    return min(witnesses, key=lambda member: (member.is_away, not member.is_host), default=None)


@transaction.atomic
def ask(room: Room, user: User, place_id: int) -> None:
    """Record the user's request for a place, instead of any that they made before."""
    room = locked(room)
    if room.members.filter(user=user).exists():
        return
    membership.require_free(user)
    membership.require_welcome(room, user)
    if (place := places.vacated_places(room).filter(pk=place_id).first()) is None:
        raise RefusalError(_("That place is in use, so it can't be asked for."))
    requests = current_requests(room)
    earlier = next((one for one in requests if one.user_id == user.pk), None)
    if earlier and earlier.is_refused:
        raise RefusalError(_("The answer was no. You can join under another name."), 403)
    # The host could not tell two askers apart, and might say yes to the wrong one.
    if any(one.place == place and one != earlier and not one.is_refused for one in requests):
        raise RefusalError(_("Someone else has asked for that place. Try again after the answer."))
    if earlier is None or earlier.place != place:
        user.placerequest_set.filter(is_refused=False).delete()
        PlaceRequest.objects.create(place=place, user=user)
        tell_pages(room.pk)


@transaction.atomic
def answer(member: Member, request_id: int, *, agrees: bool) -> None:
    """Grant or refuse a request. One that is no longer open is left alone."""
    room = locked(member.room)
    request = next((one for one in current_requests(room) if one.pk == request_id), None)
    if request is None or request.is_refused:
        return
    if answerer(room, request.place) != member:
        raise RefusalError(_("Only the host can do that."), 403)
    if agrees:
        _move_place(room, request.place, request.user)
    else:
        request.is_refused, request.at = True, timezone.now()
        request.save()
    membership.carry_on(room)


def _move_place(room: Room, place: Place, user: User) -> None:
    """Give the user a place's results, seat, role and hand, and nothing else of its owner's."""
    Player.locked(user.pk)
    place.requests.filter(is_refused=False).delete()
    if Member.objects.filter(user=user).exists():  # they have joined a table since asking
        return
    old = room.members.filter(place=place).first()
    if old:
        membership.dismiss(old)
    else:
        membership.require_space(room)
    place.user, place.entered_at = user, timezone.now()
    place.save()
    member = Member(user=user, nickname=place.nickname, portrait=place.portrait)
    if old:  # the same key keeps their standing among the members
        member.pk, member.index, member.queued_at = old.pk, old.index, old.queued_at
        member.is_host = old.is_host
    elif seating.free_seats(room):
        member.queued_at = timezone.now()
    places.admit(room, member)
    if old and (game := game_under_way(room)):
        if game.seats.filter(user=user).exists():  # nobody may see two hands of one deal
            membership.hand_to_bot(room, old)
        else:
            game.seats.filter(place=place, bot="").update(user=user)
    seating.restart_waiting(room)
    chat.report(member, "arrived")
