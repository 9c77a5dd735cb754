"""Plugs friends' tables into the site."""

from collections.abc import Iterator
from typing import Any

from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.events import guest_merged, user_deleted
from accounts.guests import known_user
from accounts.models import User
from ddzsite.common.slots import fill_slot
from games.engine.state import State
from games.events import auditing, game_ended, tidying
from games.models import Actor, Game, GameKind, Seat
from games.tables import presence
from games.tables.kinds import KINDS

from . import scoreboard, seating
from .kind import FRIENDS, room_of_game
from .membership import carry_on, leave_room, remove_absent_members
from .models import Member
from .rooms import locked, member_of, room_of, tell_pages


def own_seat_context(request: HttpRequest) -> dict[str, Any]:
    return {"room": room_of(known_user(request))}


KINDS[GameKind.FRIENDS] = FRIENDS
fill_slot("lobby_under_way", "friends/own_seat.html", own_seat_context)
fill_slot("lobby_together", "friends/in_lobby.html", order=1)
fill_slot("help", "friends/help.html")
fill_slot("every_page", "friends/on_every_page.html")


@receiver(game_ended, sender=GameKind.FRIENDS)
def prepare_next_deal(game: Game, seats: list[Seat], state: State, **event: Any) -> None:
    scoreboard.record_deal(game, seats)
    room = room_of_game(game)
    if state.forfeit is None:
        seating.rotate(room, game, state)
    seating.restart_waiting(room)  # for those who sat down during the deal
    carry_on(room)


@receiver(presence.presence_changed)
def show_presence(user_ids: set[int], **event: Any) -> None:
    for room_id in set(Member.objects.filter(user__in=user_ids).values_list("room", flat=True)):
        tell_pages(room_id)


@receiver(auditing)
def audit_matches(**event: Any) -> Iterator[str]:
    return scoreboard.differences()


@receiver(tidying)
def close_deserted_tables(**event: Any) -> str:
    return f"freed {remove_absent_members()} seats at friends' tables"


@receiver(user_deleted)
def leave_and_forget_name(user: User, **event: Any) -> None:
    if room := room_of(user):
        leave_room(room, user, Actor.HOUSE)
    Seat.objects.filter(place__user=user, user=None).update(nickname="")
    user.places.update(nickname="")


@receiver(guest_merged)
def move_places(guest: User, account: User, **event: Any) -> list[str]:
    """Give the guest's places to the account. They stay apart from its own, on scoreboards too."""
    told = _move_membership(guest, account)
    guest.places.update(user=account)
    guest.seen_hands.update(user=account)
    return told


def _move_membership(guest: User, account: User) -> list[str]:
    if (member := member_of(guest)) is None:
        return []
    room, own = locked(member.room), member_of(account)
    if own and own.is_away and own.room != room:
        leave_room(own.room, account, Actor.HOUSE)
    elif own:
        leave_room(room, guest)
        return [_("Your account is already at a friends' table, and stays there.")]
    # One user can't hold two hands, so the account gives up one that it left in the guest's deal.
    account.seats.filter(game__room=room, game__seats__user=guest, change=None).update(user=None)
    Member.objects.filter(pk=member.pk).update(user=account)
    presence.mark_present(account.pk)
    tell_pages(room.pk)
    return [_("You keep your place at the friends' table.")]
