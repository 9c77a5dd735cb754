"""Opening, joining, dealing and leaving. Each step locks the room, so races have one winner."""

import re
import unicodedata
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import name_key
from ddzsite.common.news import announce_on_commit
from ddzsite.common.refusals import RefusalError
from games.engine.cards import SEATS
from games.models import BASES, Actor, Game, GameKind, Member, Outcome, Room, Seat
from games.scores import ledger
from games.tables.moves import withdraw
from games.tables.seeds import ServerSeed
from games.tables.starting import start_shuffled
from games.tables.table import Table

CODE_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # no 0, O, 1, I or L
ABSENT_AFTER = timedelta(minutes=30)


def find_room(code: str) -> Room | None:
    """By its link or its code, however typed: any case or width, with spaces or hyphens."""
    typed = unicodedata.normalize("NFKC", code)
    if link := re.search(r"/t/(\w{6})", typed, re.ASCII):
        typed = link[1]
    code = "".join(filter(str.isalnum, typed)).upper()
    return Room.objects.filter(code=code, is_open=True).first()


def room_of(user: User | None) -> Room | None:
    return Room.objects.filter(members__user=user).first() if user else None


def game_under_way(room: Room) -> Game | None:
    return room.games.filter(outcome=Outcome.UNDER_WAY).first()


@transaction.atomic
def open_room(room: Room, host: User, nickname: str) -> Room:
    _require_free(host)
    room.ticket = ServerSeed.new().ticket
    while room.pk is None:
        room.code = get_random_string(6, CODE_ALPHABET)
        try:
            with transaction.atomic():
                room.save()
        except IntegrityError:
            continue
    Member.objects.create(room=room, user=host, index=0, nickname=nickname)
    return room


@transaction.atomic
def join(room: Room, user: User, nickname: str, ticket: str, seed: str) -> None:
    room = _locked(room)
    members = list(room.members.all())
    if any(member.user_id == user.pk for member in members):
        return
    _require_free(user)
    free = sorted(set(SEATS) - {member.index for member in members})
    if not free:
        raise RefusalError(_("This table is full."), link=("/", _("Back to the lobby")))
    if name_key(nickname) in {name_key(member.nickname) for member in members}:
        raise RefusalError(_("Someone at this table already has that name."))
    seed = seed if ticket == room.ticket else ""
    Member.objects.create(room=room, user=user, index=free[0], nickname=nickname, seed=seed)
    _deal_if_all_ready(room)


@transaction.atomic
def get_ready(member: Member, ticket: str, seed: str, *, start: bool = False) -> None:
    """Gives a seed for the next deal. The host may `start` it without those who are not ready."""
    room = _locked(member.room)
    if start and room.host() != member:
        raise RefusalError(_("Only the host can start the game."), 403)
    if ticket != room.ticket:  # that deal has begun; the page will show the next one's
        return
    room.members.filter(pk=member.pk).update(seed=seed)
    if last_game := room.games.last():  # others may still be looking at its result
        announce_on_commit(Table.group_of(last_game.pk))
    if start:
        _deal(room)
    else:
        _deal_if_all_ready(room)


@transaction.atomic
def set_clock(member: Member, seconds: int) -> None:
    room = _locked(member.room)
    if room.host() != member:
        raise RefusalError(_("Only the host can change the clock."), 403)
    Room.objects.filter(pk=room.pk).update(clock=seconds, clock_from=timezone.now())
    if game := game_under_way(room):
        announce_on_commit(Table.group_of(game.pk))


@transaction.atomic
def leave_room(room: Room, user: User, actor: Actor = Actor.PLAYER) -> None:
    """A bot finishes the leaver's deal, the next to have come is host, and the last one closes."""
    room = Room.objects.select_for_update().get(pk=room.pk)
    room.members.filter(user=user).delete()
    for seat in user.seats.filter(game__room=room, change=None, bot=""):
        withdraw(seat, actor)
    if not room.members.exists():
        Room.objects.filter(pk=room.pk).update(is_open=False)
    elif actor is Actor.PLAYER:
        _deal_if_all_ready(room)


def note_presence(user_id: int | None) -> None:
    now = timezone.now()
    stale = Member.objects.filter(user=user_id, seen_at__lt=now - timedelta(seconds=20))
    if stale.exists():  # reading first spares SQLite a write lock on every poll
        stale.update(seen_at=now)


def remove_absent_members() -> int:
    """A deserted table thereby closes."""
    absent = list(Member.objects.filter(seen_at__lt=timezone.now() - ABSENT_AFTER))
    for member in absent:
        leave_room(member.room, member.user, Actor.HOUSE)
    return len(absent)


def _locked(room: Room) -> Room:
    room = Room.objects.select_for_update().get(pk=room.pk)
    if not room.is_open:
        raise RefusalError(_("This table has closed."), link=("/", _("Back to the lobby")))
    return room


def _require_free(user: User) -> None:
    ledger.locked_player(user.pk)
    if room := room_of(user):
        raise RefusalError(
            _("You already have a seat at another friends' table. Leave that one first."),
            link=(room.get_absolute_url(), _("Back to that table")),
        )


def _deal_if_all_ready(room: Room) -> None:
    """The first deal waits for the host, who may be expecting more people."""
    if room.games.exists() and not room.members.filter(seed="").exists():
        _deal(room)


def _deal(room: Room) -> None:
    if game_under_way(room):
        return
    ready = list(room.members.exclude(seed="").order_by("index"))
    start_shuffled(
        Game(
            kind=GameKind.FRIENDS, room=room, tier=room.tier, mode=room.mode, base=BASES[room.tier]
        ),
        [Seat(index=one.index, user_id=one.user_id, nickname=one.nickname) for one in ready],
        ServerSeed.for_room(room),
        [one.seed for one in ready],
    )
    room.members.update(seed="")
    Room.objects.filter(pk=room.pk).update(ticket=ServerSeed.new().ticket)
