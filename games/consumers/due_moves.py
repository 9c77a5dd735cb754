"""Makes the moves of bots and of autopilot at a live table, as they fall due."""

import asyncio
import time
from contextlib import suppress
from typing import TYPE_CHECKING

from django.conf import settings

from games.models import Actor
from games.tables.automatic import AutomaticMove, decide
from games.tables.capacity import capacity
from games.tables.schedule import next_move

if TYPE_CHECKING:
    from .live_table import LiveTable

STANDBY = 2  # seconds that a process with no page of the game leaves a move to one that has


async def make_due_moves(live: "LiveTable") -> None:
    decided: dict[tuple[int, Actor], AutomaticMove] = {}  # so that a redraw costs no new thought
    while True:
        live.changed.clear()
        table, has_pages = live.table, bool(live.audiences)
        if (due := next_move(table)) is None:
            await live.changed.wait()
            continue
        due_at = live.turn_began + due.pause
        if not has_pages and not await _reaches(live, due_at + STANDBY * settings.PAUSE_SCALE):
            continue
        if (key := (table.ply, due.actor)) not in decided:
            decided = {key: await decide(table, due)}  # first, so that it counts towards the pause
        if await _reaches(live, due_at):
            # A move that fell due while the table was closed is not the server running late.
            expected = max(due_at, live.turn_noticed)
            await live.move(table.ply, due.seat, *decided[key])
            if has_pages and due.actor is Actor.BOT:
                capacity.note_lateness(time.monotonic() - expected)


async def _reaches(live: "LiveTable", moment: float) -> bool:
    """Waits for a moment on the monotonic clock. False if the table changes first."""
    with suppress(TimeoutError):
        async with asyncio.timeout(moment - time.monotonic()):
            await live.changed.wait()
    return not live.changed.is_set()
