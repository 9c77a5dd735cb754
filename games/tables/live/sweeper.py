"""Keeps the games that others wait on moving, whether or not anyone has a page open."""

import asyncio
import time

from channels.db import database_sync_to_async

from ddzsite.common.failures import log_failure
from games.friends import presence

from .. import clock
from .live_table import LiveTable

SECONDS_A_SWEEP = 0.5
OUTAGE = 6  # seconds between two sweeps: the server, the database or the machine's clock was out


async def keep_sweeping() -> None:
    held: dict[int, LiveTable] = {}
    swept_at = 0.0
    while True:
        await asyncio.sleep(SECONDS_A_SWEEP)
        try:
            awaited = await database_sync_to_async(_take_stock)(swept_at)
        except Exception as error:
            log_failure("the sweeper", error)
            await asyncio.sleep(OUTAGE / 2)
            continue
        swept_at = time.time()
        for game_id, live in list(held.items()):
            if game_id not in awaited or not live.is_open:
                held.pop(game_id).release()
        for game_id in awaited:
            try:
                if game_id not in held:
                    held[game_id] = await LiveTable.hold(game_id)
                if clock.is_time_up(held[game_id].table) and not _was_out(swept_at):
                    await database_sync_to_async(clock.time_out)(game_id)
            except Exception as error:
                log_failure(f"game {game_id}", error)


def _take_stock(swept_at: float) -> set[int]:
    awaited = set(clock.awaited_games().values_list("pk", flat=True))
    if _was_out(swept_at):
        presence.excuse_silence()
        clock.restart_clocks()
    presence.call_the_roll()
    return awaited


def _was_out(swept_at: float) -> bool:
    return abs(time.time() - swept_at) > OUTAGE
