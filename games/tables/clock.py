"""Limits how long a person may keep the others waiting, and then switches autopilot on."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from ddzsite.common.broadcast import announce_on_commit
from games.models import Game, Outcome, Seat

from .kinds import multiplayer_kinds
from .moves import set_autopilot
from .table import Table

# In seconds, at a table that has no clock:
SLOW_TURN = 20  # after this the others may hurry a player,
HURRIED_TURN = 30  # who then has this long;
OFFLINE_TURN = 60  # and a player who has gone offline has this long.


def awaited_seat(table: Table) -> Seat | None:
    """Return the seat whose turn it is, if it is a person's and others wait for them."""
    if not table.kind.multiplayer or (turn := table.state.turn) is None:
        return None
    seat = table.seats[turn]
    return seat if seat.is_person and not seat.autopilot else None


def deadline(table: Table) -> datetime | None:
    if (seat := awaited_seat(table)) is None:
        return None
    game, began = table.game, _turn_began(table)
    if game.clock:
        return began + _scaled(game.clock)
    if game.hurried_ply == table.ply:
        return began + _scaled(HURRIED_TURN)
    if last_seen := table.occupants[seat.index].away_since:
        return _latest(began, last_seen) + _scaled(OFFLINE_TURN)
    return None


def is_slow(table: Table) -> bool:
    if awaited_seat(table) is None:
        return False
    is_hurried = table.game.hurried_ply == table.ply
    return is_hurried or timezone.now() - _turn_began(table) >= _scaled(SLOW_TURN)


def may_be_hurried(table: Table) -> bool:
    return is_slow(table) and deadline(table) is None


def is_time_up(table: Table) -> bool:
    return (due := deadline(table)) is not None and due <= timezone.now()


def hurry(game_id: int, ply: int) -> None:
    table = Table.load(game_id)
    if table.ply == ply and may_be_hurried(table):
        Game.objects.filter(pk=game_id).update(hurried_ply=ply, clock_from=timezone.now())


@transaction.atomic
def time_out(game_id: int) -> None:
    table = Table.load(game_id)  # the event of the move, or of a longer clock, may have been lost
    if (seat := awaited_seat(table)) and is_time_up(table):
        set_autopilot(seat, on=True, timed_out=True)
    announce_on_commit(table.group)


def awaited_games() -> QuerySet[Game]:
    """Return the games under way that several people play."""
    return Game.objects.filter(outcome=Outcome.UNDER_WAY, kind__in=multiplayer_kinds())


@transaction.atomic
def restart_clocks() -> None:
    """Restart every turn clock, so that an outage doesn't time anyone out."""
    awaited_games().update(clock_from=timezone.now())
    for game_id in awaited_games().values_list("pk", flat=True):
        announce_on_commit(Table.group_of(game_id))


def _turn_began(table: Table) -> datetime:
    return _latest(table.moved_at, table.game.clock_from)


def _latest(*moments: datetime) -> datetime:
    """Return the latest moment, ignoring any in the future: the machine's clock was set back."""
    now = timezone.now()
    return max((one for one in moments if one < now + timedelta(seconds=2)), default=now)


def _scaled(seconds: float) -> timedelta:
    return timedelta(seconds=seconds * settings.CLOCK_SCALE)
