"""What happens next if nobody at the table does anything, and when.

It follows from stored times alone, so any socket in any process reaches the same answer.
"""

from datetime import UTC, datetime, timedelta
from enum import Enum, auto
from random import Random
from typing import NamedTuple

from django.conf import settings

from accounts.models import Pace
from games.bots.bot import Level

from .presence import is_away
from .table import Table

PAUSES: dict[str, tuple[float, float]] = {
    Pace.REAL: (2, 5),
    Pace.QUICK: (1, 2),
    Pace.INSTANT: (0.3, 0.3),
}
TICK = 0.1
_EPOCH = datetime.fromtimestamp(0, UTC)
DEALING_PAUSE = 0.8  # the first bid waits for the cards to be dealt
STAND_IN_PAUSE = 0.8
STANDBY = 2  # how long the other sockets leave a bot's move to the first
OUTAGE_GRACE = 120  # how long the clock waits for a player whose server has gone silent


class Task(Enum):
    BOT = auto()
    AUTOPILOT = auto()
    AUTO_PASS = auto()
    TIME_OUT = auto()


class Duty(NamedTuple):
    task: Task
    seat: int
    due: datetime
    level: Level = Level.NOVICE
    is_standby: bool = False  # another socket should get there first


def next_duty(table: Table, viewer: int) -> Duty | None:
    if (turn := table.state.turn) is None:
        return None
    seat = table.seats[turn]
    present = [other.index for other in table.seats if other.is_person and not is_away(other)]
    standby = viewer != min(present, default=viewer)
    start = table.moved_at + timedelta(seconds=STANDBY * standby)
    if seat.bot:
        due = _on_the_tick(start + _scaled(_bot_pause(table, viewer)))
        return Duty(Task.BOT, turn, due, Level(table.game.tier), standby)
    if seat.autopilot:
        return Duty(Task.AUTOPILOT, turn, start + _scaled(STAND_IN_PAUSE), is_standby=standby)
    if turn == viewer and seat.user and seat.user.auto_pass and table.state.must_pass:
        return Duty(Task.AUTO_PASS, turn, table.moved_at + _scaled(STAND_IN_PAUSE))
    if time_up := deadline(table):
        # A connected player is timed out by their own socket. If that has died with its server,
        # the others hold back.
        patient = turn != viewer and seat.seen_at is not None
        return Duty(Task.TIME_OUT, turn, time_up + timedelta(seconds=OUTAGE_GRACE * patient))
    return None


def deadline(table: Table) -> datetime | None:
    """When the clock runs out for the person whose turn it is."""
    room, turn = table.game.room, table.state.turn
    if not room or not room.clock or turn is None:
        return None
    if table.seats[turn].bot or table.seats[turn].autopilot:
        return None
    return max(table.moved_at, room.clock_from) + timedelta(
        seconds=room.clock * settings.CLOCK_SCALE
    )


def _bot_pause(table: Table, viewer: int) -> float:
    pace_setter = table.game.room or table.seats[viewer].user
    shortest, longest = PAUSES[pace_setter.pace if pace_setter else Pace.REAL]
    # Drawn from the game's name and the ply, so that it says nothing about the bot's cards.
    pause = Random(f"{table.game.slug} {table.ply}").uniform(shortest, longest)
    return pause if table.state.auction.bids else max(pause, DEALING_PAUSE)


def _on_the_tick(moment: datetime) -> datetime:
    """Bots of all tables move on a common tick: in a batch, a move takes far less CPU."""
    tick = _scaled(TICK)
    return moment - (moment - _EPOCH) % tick if tick else moment


def _scaled(seconds: float) -> timedelta:
    return timedelta(seconds=seconds * settings.PAUSE_SCALE)
