"""Gives someone who has lost their browser their old place in a room, if the host says yes."""

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.groups.old_places import OldPlaces
from games.models import Player

from . import chat, membership, places, seating
from .models import Member, Place, Room
from .rooms import game_under_way, locked, room_group, tell_pages


@transaction.atomic
def ask(room: Room, user: User, nickname: str) -> None:
    room = locked(room)
    if not room.members.filter(user=user).exists():
        membership.require_free(user)
        membership.require_welcome(room, user)
        RoomPlaces(room).ask(user, nickname)
        tell_pages(room.pk)


@transaction.atomic
def answer(member: Member, request_id: int, *, agrees: bool) -> None:
    room = locked(member.room)
    RoomPlaces(room).answer(member.user, request_id, agrees=agrees)
    membership.carry_on(room)


class RoomPlaces(OldPlaces[Place]):
    def __init__(self, room: Room) -> None:
        super().__init__(room_group(room.pk), places.vacated_places(room))
        self.room = room

    def answerer(self, place: Place) -> Member | None:
        """Return who answers a request for a place: the host, or else the longest-standing member.

        Only those who were at the table with its owner qualify. Otherwise a stranger could join a
        table where all are offline, and vouch for their own second browser.
        """
        members = self.room.members.all()
        owner = next((member for member in members if member.place_id == place.pk), None)
        last_seen = owner.last_seen if owner else place.left_at or place.entered_at
        witnesses = [one for one in members if one != owner and one.place.arrived_at <= last_seen]
        return min(witnesses, key=lambda member: (member.is_away, not member.is_host), default=None)

    def move(self, place: Place, user: User) -> None:
        """Give the user a place with its results, seat, role and hand."""
        room = self.room
        Player.locked(user.pk)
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
            member.is_host, member.seated_at = old.is_host, old.seated_at
        elif seating.free_seats(room):
            member.queued_at = timezone.now()
        places.admit(room, member)
        if old and (game := game_under_way(room)):
            # Nobody may see two hands of one deal.
            if game.seats.filter(user=user).exists() or game.seen_hands.filter(user=user).exists():
                membership.hand_to_bot(room, old)
            else:
                game.seats.filter(place=place, bot="").update(user=user)
        seating.restart_waiting(room)
        chat.report(member, "arrived")
