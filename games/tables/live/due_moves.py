"""Makes the moves of bots and of autopilot at a live table, as they fall due."""

import asyncio
import time
from contextlib import suppress
from typing import TYPE_CHECKING

from django.conf import settings

from games import workers
from games.models import Actor

from ..automatic import AutomaticMove, decide
from ..capacity import capacity
from ..schedule import DueMove, next_move
from ..table import Table

if TYPE_CHECKING:
    from .live_table import LiveTable

STANDBY = 2  # seconds that a process with no page of the game leaves a move to one that has
LOADING_CHECK = 1  # seconds between looks at the workers, while a bot has not answered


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
            # First, so that thinking counts towards the pause.
            decided = {key: await _decide_and_report_loading(live, table, due)}
        if await _reaches(live, due_at):
            # The server isn't late for a move that fell due while the table was closed, or while
            # the bots were loading.
            expected = max(due_at, live.turn_noticed, live.bots_loaded_at)
            await live.move(table.ply, due.seat, *decided[key])
            if has_pages and due.actor is Actor.BOT:
                capacity.note_lateness(time.monotonic() - expected)


async def _decide_and_report_loading(
    live: "LiveTable", table: Table, due: DueMove
) -> AutomaticMove:
    """Return the due move. Meanwhile, redraw the table when the bots start or finish loading."""
    deciding = asyncio.create_task(decide(table, due))
    were_loading = workers.are_loading()
    try:
        while not deciding.done():
            await asyncio.wait([deciding], timeout=LOADING_CHECK)
            are_loading = workers.are_loading()
            if were_loading or are_loading:
                live.bots_loaded_at = time.monotonic()
                await live.redraw()
            were_loading = are_loading
        return deciding.result()
    finally:
        deciding.cancel()


async def _reaches(live: "LiveTable", moment: float) -> bool:
    """Waits for a moment on the monotonic clock. False if the table changes first."""
    with suppress(TimeoutError):
        async with asyncio.timeout(moment - time.monotonic()):
            await live.changed.wait()
    return not live.changed.is_set()
