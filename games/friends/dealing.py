"""Starts a room's next deal, once everyone is ready or when someone who may says so."""

from datetime import timedelta
from typing import cast

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from ddzsite.common.refusals import RefusalError
from games.models import BASES, Game, GameKind, Seat
from games.tables.seeds import ServerSeed
from games.tables.starting import start_shuffled

from . import following
from .models import Match, Member, Room
from .rooms import game_under_way, locked, next_seed, tell_pages


def patience() -> timedelta:
    """Return how long a ready player waits before they too may start the deal."""
    return timedelta(seconds=30 * settings.CLOCK_SCALE)


def seconds_until_may_start(member: Member, host: Member | None) -> float | None:
    """Return how long until a member may start without the unready, or None if they never may."""
    if member == host:
        return 0
    if not member.seed:
        return None
    waited = abs(timezone.now() - member.ready_at)  # the machine's clock may have been set back
    return max((patience() - waited).total_seconds(), 0)


@transaction.atomic
def get_ready(member: Member, ticket: str, seed: str, *, start: bool = False) -> None:
    """Store a member's seed for the next deal. With `start`, deal now without the unready."""
    room = locked(member.room)
    now = room.members.filter(pk=member.pk).first()
    if now is None or ticket != room.ticket:  # that deal has begun; the page will show the next
        return
    if start and seconds_until_may_start(now, room.host()) != 0:
        raise RefusalError(_("Only the host can start the game just now."), 403)
    if now.is_seated and not now.seed:
        room.members.filter(pk=now.pk).update(seed=seed, ready_at=timezone.now())
    tell_pages(room.pk)
    if start:
        _deal(room)
    else:
        deal_if_all_ready(room)


def deal_if_all_ready(room: Room) -> None:
    """Start the next deal if all who sit are ready, and at least one of them is online.

    The first deal waits for the host, who may be expecting more people.
    """
    seated = room.members.exclude(index=None)
    is_anyone_here = any(not one.is_away for one in seated)
    if is_anyone_here and all(one.seed for one in seated) and room.games.exists():
        _deal(room)


def _deal(room: Room) -> None:
    ready = list(room.members.exclude(index=None).exclude(seed="").order_by("index"))
    if not ready or game_under_way(room):
        return
    game = Game(
        kind=GameKind.FRIENDS,
        room=room,
        match=_current_match(room),
        tier=room.tier,
        mode=room.mode,
        base=BASES[room.tier],
        pace=room.pace,
        clock=room.clock,
        **room.house_rules,
    )
    seats = [
        Seat(
            index=cast(int, one.index),
            user=one.user,
            place=one.place,
            nickname=one.nickname,
            portrait=one.portrait,
        )
        for one in ready
    ]
    start_shuffled(game, seats, next_seed(room), [one.seed for one in ready])
    following.carry_into(room, game)
    room.members.update(seed="")
    Room.objects.filter(pk=room.pk).update(ticket=ServerSeed.new().ticket)
    tell_pages(room.pk)


def _current_match(room: Room) -> Match:
    match = room.matches.order_by("pk").last()
    if match is None or match.is_complete:
        return room.matches.create(length=room.match_length)
    return match
