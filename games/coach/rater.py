"""Rates finished games, with a thread and a worker that no table waits for."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from channels.db import database_sync_to_async

from ddzsite.common.failures import log_failure
from games.workers import judgements

from . import rating_queue

SECONDS_A_LOOK = 0.5
SECONDS_AFTER_A_FAILURE = 3
_aside = partial(database_sync_to_async, thread_sensitive=False, executor=ThreadPoolExecutor(1))


async def keep_rating() -> None:
    while True:
        started = time.monotonic()
        try:
            is_behind = await _rate_some() == rating_queue.GAMES_A_CLAIM
        except Exception as error:
            log_failure("the rater", error)
            await asyncio.sleep(SECONDS_AFTER_A_FAILURE)
        else:
            # It rests for as long as it worked, which is longer when the cores are busy.
            worked = min(time.monotonic() - started, SECONDS_AFTER_A_FAILURE)
            await asyncio.sleep(worked if is_behind else SECONDS_A_LOOK)


async def _rate_some() -> int:
    """Asks about one game at a time, so that a player's question to the coach gets in between."""
    results = []
    for rated in await _aside(rating_queue.claim)():
        try:
            claimed = await _aside(rating_queue.load)(rated)
            asked = judgements.points_by_turn(claimed.end, claimed.seat.index)
            results.append((claimed, await asyncio.wrap_future(asked)))
        except Exception as error:
            if await _aside(rating_queue.put_off)(rated):
                log_failure(f"rating game {rated.game}", error)
    if results:
        await _aside(rating_queue.store)(results)
    return len(results)
