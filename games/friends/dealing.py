"""When the next deal starts: once everyone is ready, or when someone who may says so."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from ddzsite.common.refusals import RefusalError
from games.models import BASES, Game, GameKind, Seat
from games.tables.seeds import ServerSeed
from games.tables.starting import start_shuffled

from .models import Match, Member, Room
from .rooms import game_under_way, locked, next_seed, tell_pages
from .seating import is_here

PATIENCE = 30  # seconds for which a ready player waits, before they too may start the deal


def seconds_until_may_start(member: Member, host: Member | None) -> float | None:
    """None for someone who is not waiting for a deal."""
    if member == host:
        return 0
    if not member.seed:
        return None
    patience = PATIENCE * float(settings.CLOCK_SCALE)
    waited = (timezone.now() - member.ready_at) / timedelta(seconds=1)
    return max(patience - abs(waited), 0)  # negative if the machine's clock was set back


@transaction.atomic
def get_ready(member: Member, ticket: str, seed: str, *, start: bool = False) -> None:
    """Gives a seed for the next deal. To `start` it leaves out those who are not ready."""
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
    if all(one.seed for one in seated) and any(map(is_here, seated)) and room.games.exists():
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
    start_shuffled(game, map(_seat_of, ready), next_seed(room), [one.seed for one in ready])
    room.members.update(seed="")
    Room.objects.filter(pk=room.pk).update(ticket=ServerSeed.new().ticket)
    tell_pages(room.pk)


def _seat_of(member: Member) -> Seat:
    assert member.index is not None
    return Seat(
        index=member.index,
        user_id=member.user_id,
        place_id=member.place_id,
        nickname=member.nickname,
        portrait=member.portrait,
    )


def _current_match(room: Room) -> Match:
    match = room.matches.order_by("pk").last()
    if match is None or match.is_complete:
        return room.matches.create(length=room.match_length)
    return match
