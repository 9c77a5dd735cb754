"""Opens rooms, and lets people join them, queue for a seat and leave."""

from contextlib import suppress
from datetime import timedelta
from math import ceil
from string import digits

from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.sockets import user_group
from ddzsite.common.broadcast import announce_on_commit
from ddzsite.common.refusals import RefusalError
from games.bots.bot import Level
from games.bots.levels import bot_version
from games.engine.cards import SEATS
from games.engine.moves import Leave
from games.models import Actor, Player
from games.tables.leaving import load_or_void
from games.tables.moves import StaleError, submit
from games.tables.seeds import ServerSeed

from . import chat, places, seating
from .dealing import deal_if_all_ready
from .models import Member, Place, Room
from .rooms import game_under_way, locked, room_of, room_reopened, tell_pages

LINK_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # no 0, O, 1, I or L
MAX_SPECTATORS = 20
FORGOTTEN_AFTER = timedelta(minutes=30)
KEPT_OUT_FOR = timedelta(minutes=10)  # not for good, as a host may remove the wrong person


@transaction.atomic
def open_room(room: Room, host: User, nickname: str, portrait: str) -> Room:
    """Save a new room with its host in the first seat, and return it."""
    Player.locked(host.pk)
    if (own := room_of(host)) and locked(own).members.count() == 1 and not own.games.exists():
        # A second tap, or second thoughts: the link that they may have sent stays good.
        own.members.all().delete()
        room.pk, room.slug, room.code, room.ticket = own.pk, own.slug, own.code, own.ticket
        room.save()
        room_reopened.send(Room, room_id=room.pk)
    require_free(host)
    while room.pk is None:
        room.slug, room.code = get_random_string(12, LINK_ALPHABET), get_random_string(8, digits)
        room.ticket = ServerSeed.new().ticket
        with suppress(IntegrityError), transaction.atomic():  # the code is in use
            room.save()
    places.admit(
        room, Member(user=host, index=0, is_host=True, nickname=nickname, portrait=portrait)
    )
    return room


@transaction.atomic
def join(room: Room, newcomer: Member, ticket: str, *, sits: bool) -> None:
    """Add an unsaved member to a room: to play if `sits` is set, or else only to watch."""
    room = locked(room)
    if room.members.filter(user=newcomer.user).exists():
        return
    Player.locked(newcomer.user_id)
    require_free(newcomer.user)
    require_welcome(room, newcomer.user)
    places.require_own_name(room, newcomer)
    require_space(room)
    if sits:
        seating.seat_newcomer(room, newcomer)
    if not newcomer.is_seated or ticket != room.ticket:
        newcomer.seed = ""
    places.admit(room, newcomer)
    if newcomer.is_seated and not newcomer.seed:
        seating.restart_waiting(room)
    chat.report(newcomer, "arrived")
    carry_on(room)


@transaction.atomic
def ask_for_seat(member: Member, *, wanted: bool) -> None:
    """Put a member in the queue for a seat or, if none is `wanted`, out of the queue or seat."""
    room = locked(member.room)
    own = room.members.filter(pk=member.pk)
    if wanted:
        own.filter(index=None, queued_at=None).update(queued_at=timezone.now())
    elif own.exclude(index=None).exists():
        seating.give_way(member, queues=False)
    else:
        own.update(queued_at=None)
    carry_on(room)


@transaction.atomic
def leave_room(
    room: Room, user: User, actor: Actor = Actor.PLAYER, *, removed: bool = False
) -> None:
    """Take a user out of a room, if they are in it. The host has `removed` them, or they leave."""
    room = Room.objects.select_for_update().get(pk=room.pk)
    if member := room.members.filter(user=user).first():
        left_at = timezone.now() if removed else member.last_seen
        room.places.filter(member=member).update(left_at=left_at, was_removed=removed)
        dismiss(member)
        _forfeit_if_alone(room, member, actor)
        hand_to_bot(room, member)
        chat.report(member, "removed" if removed else "left")
        carry_on(room)


def remove_absent_members() -> int:
    """Remove the members who have long been away, and return how many there were."""
    long_ago = timezone.now() - FORGOTTEN_AFTER
    absent = list(Member.objects.filter(user__presence__away_since__lt=long_ago))
    for member in absent:
        leave_room(member.room, member.user, Actor.HOUSE)
    return len(absent)


def dismiss(member: Member) -> None:
    """Delete a membership, and have the user's sockets check whether they may stay open."""
    Member.objects.filter(pk=member.pk).delete()
    announce_on_commit(user_group(member.user_id))


def _forfeit_if_alone(room: Room, member: Member, actor: Actor) -> None:
    """End the deal under way as a forfeit if the member is the last person in it."""
    while (game := game_under_way(room)) and (table := load_or_void(game)):
        people = [seat for seat in table.seats if seat.is_person]
        if [seat.user_id for seat in people] != [member.user_id]:
            return
        with suppress(StaleError):
            submit(table, people[0].index, Leave(), actor)


def hand_to_bot(room: Room, member: Member) -> None:
    """Have a bot play any cards that the member holds in the deal under way."""
    if game := game_under_way(room):
        held = game.seats.filter(user=member.user_id, bot="")
        held.update(bot=bot_version(Level(game.tier)), autopilot=False)


def carry_on(room: Room) -> None:
    """Do what a change to a room calls for: close it, name a host, fill seats, or deal."""
    tell_pages(room.pk)
    if (host := room.host()) is None:
        Room.objects.filter(pk=room.pk).update(is_open=False)
        return
    if not room.members.filter(is_host=True).exists():
        room.members.filter(pk=host.pk).update(is_host=True)
        chat.report(host, "host")
    seating.fill_seats(room)
    deal_if_all_ready(room)


def require_free(user: User) -> None:
    if room := room_of(user):
        raise RefusalError(
            _("You are already at another friends' table. Leave that one first."),
            link=(room.get_absolute_url(), _("Back to that table")),
        )


def require_space(room: Room) -> None:
    if room.members.count() >= len(SEATS) + MAX_SPECTATORS:
        link = reverse("lobby"), _("Back to the lobby")
        raise RefusalError(_("This table is full."), link=link)


def require_welcome(room: Room, user: User) -> None:
    if message := why_kept_out(places.latest_place(user, room)):
        raise RefusalError(message, 403)


def why_kept_out(place: Place | None) -> str:
    """Return what to tell the owner of a place if the host has lately removed them, or else ""."""
    if not (place and place.was_removed and place.left_at):
        return ""
    minutes = ceil((place.left_at + KEPT_OUT_FOR - timezone.now()) / timedelta(minutes=1))
    message = _("The host has removed you from this table. Try again in %(minutes)s minutes.")
    return message % {"minutes": minutes} if minutes > 0 else ""
