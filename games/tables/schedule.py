"""Says which move is made without anyone asking, and after how long a pause.

It follows from what is stored, so every process reaches the same answer.
"""

from hashlib import blake2s
from typing import NamedTuple

from django.conf import settings

from games.bots.bot import Level
from games.models import Actor, Pace, Player

from .table import Table

PAUSES: dict[str, tuple[float, float]] = {
    Pace.REAL: (2, 5),
    Pace.QUICK: (1, 2),
    Pace.INSTANT: (0.3, 0.3),
}
TICK = 0.1
DEALING_PAUSE = 0.8  # the first bid waits for the cards to be dealt
AUTOPILOT_PAUSE = 0.8


class DueMove(NamedTuple):
    actor: Actor
    seat: int
    pause: float  # seconds after the last action
    level: Level = Level.REGULAR


def next_move(table: Table) -> DueMove | None:
    if (turn := table.state.turn) is None:
        return None
    seat = table.seats[turn]
    if seat.bot:
        return DueMove(Actor.BOT, turn, _bot_pause(table), Level(table.game.tier))
    if seat.autopilot:
        return DueMove(Actor.AUTOPILOT, turn, AUTOPILOT_PAUSE * settings.PAUSE_SCALE)
    if Player.of(seat.user).auto_pass and not table.kind.teacher and table.state.must_pass:
        return DueMove(Actor.AUTO_PASS, turn, AUTOPILOT_PAUSE * settings.PAUSE_SCALE)
    return None


def _bot_pause(table: Table) -> float:
    person = next((seat.user for seat in table.seats if seat.user), None)
    shortest, longest = PAUSES[table.game.pace or Player.of(person).pace]
    # Drawn from the game's name and the ply, so that it says nothing about the bot's cards.
    byte = blake2s(f"{table.game.slug} {table.ply}".encode()).digest()[0]
    pause = max(shortest + (longest - shortest) * byte / 255, table.kind.bots.least_pause)
    if not (table.state.auction.bids or table.state.turns):
        pause = max(pause, DEALING_PAUSE)
    # Bots of all tables move on a common tick: in a batch, a move takes far less CPU.
    pause -= (table.moved_at.timestamp() + pause) % TICK
    return pause * float(settings.PAUSE_SCALE)
