"""Makes the moves of bots and of autopilot at a live table, as they fall due."""

import asyncio
import time

from django.conf import settings

from games.models import Actor

from ..automatic import AutomaticMove, decide
from ..capacity import capacity
from ..schedule import next_move
from .live_table import LiveTable

STANDBY = 1  # seconds for which a process leaves a move to the one that should make it
TIMER_SLACK = 0.002  # seconds by which the event loop may run a timer early
# An event can be lost, so a table that has been still for this many seconds is reloaded.
RELOAD_AFTER, RELOAD_AFTER_IF_OTHERS_WAIT = 240, 10


async def make_due_moves(live: LiveTable) -> None:
    """Keep a table moving until the task is cancelled, or fails and disconnects the clients."""
    decided: dict[tuple[int, Actor], AutomaticMove] = {}  # so that a redraw costs no new thought
    try:
        while True:
            live.changed.clear()
            table = live.table
            if (due := next_move(table)) is None:
                await _reload_if_still(live)
                continue
            due_at = live.turn_began + due.pause
            if _is_on_standby(live):
                due_at += STANDBY * settings.PAUSE_SCALE
                if not await _stays_still_until(live, due_at):
                    continue
            if (key := (table.ply, due.actor)) not in decided:
                decided = {key: await decide(table, due)}  # first, so that it counts as the pause
            if await _stays_still_until(live, due_at):
                # The server isn't late for a move that fell due while the table was closed.
                due_at = max(due_at, live.turn_noticed)
                await live.move(table.ply, due.seat, *decided[key])
                if due.actor is Actor.BOT:
                    capacity.note_lateness(due_at)
    except Exception as error:
        await live.fail(error)


def _is_on_standby(live: LiveTable) -> bool:
    """Return whether another process should make the bots' moves: the first present player's."""
    table = live.table
    if not (settings.REDIS_URL and table.kind.multiplayer):
        return False
    seats = zip(table.seats, table.occupants, strict=True)
    first = next((seat.index for seat, one in seats if seat.is_person and not one.away_since), None)
    return first is not None and all(viewpoint.seat != first for viewpoint in live.audiences)


async def _reload_if_still(live: LiveTable) -> None:
    others_wait = live.table.kind.multiplayer and live.table.state.turn is not None
    seconds = RELOAD_AFTER_IF_OTHERS_WAIT if others_wait else RELOAD_AFTER
    if await _stays_still_until(live, time.monotonic() + seconds):
        await live.reload()


async def _stays_still_until(live: LiveTable, moment: float) -> bool:
    """Wait for a moment on the monotonic clock, and return False if the table changes first."""
    if live.changed.is_set():
        return False
    # A plain timer, as `asyncio.timeout` would cost each move a cancellation and a traceback.
    table = live.table
    timer = asyncio.get_running_loop().call_later(moment - time.monotonic(), live.changed.set)
    try:
        await live.changed.wait()
    finally:
        timer.cancel()
    live.changed.clear()
    return live.table is table and time.monotonic() > moment - TIMER_SLACK
