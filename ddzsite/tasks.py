"""The server runs these periodic tasks in the background."""

import asyncio
import gc
import logging
import sys
from collections.abc import Callable
from functools import partial

from django.core.management import call_command
from django.db import connection, connections

logger = logging.getLogger(__name__)
HEAP_GROWTH, LEAST_BLOCKS = 3, 50_000
SECONDS_A_HEAP_CHECK = 2


async def keep_tidy() -> None:
    await _repeat(partial(call_command, "tidy", verbosity=0), seconds=300)


async def keep_pool_fresh() -> None:
    """Drop dead pooled connections, which a request would otherwise retry with a backoff."""
    if pool := getattr(connection, "pool", None):
        await _repeat(pool.check, seconds=2)


async def keep_heap_small() -> None:
    """Run a full garbage collection whenever the heap has grown far beyond what was in use.

    A full collection pauses every table. Python would time them by the objects allocated, most of
    which a busy table soon frees, so `server.py` makes its own rare.
    """
    at_start, in_use = sys.getallocatedblocks(), LEAST_BLOCKS
    while True:
        await asyncio.sleep(SECONDS_A_HEAP_CHECK)
        if sys.getallocatedblocks() - at_start > HEAP_GROWTH * in_use and _collect():
            in_use = max(sys.getallocatedblocks() - at_start, LEAST_BLOCKS)


def _collect() -> bool:
    """Return whether a full collection ran. Python skips it while another thread is collecting."""
    before = gc.get_stats()[-1]["collections"]
    gc.collect()
    return bool(gc.get_stats()[-1]["collections"] > before)


async def _repeat(task: Callable[[], object], seconds: float) -> None:
    def run() -> None:
        try:
            task()
        except Exception:
            logger.exception("a periodic task failed, and will be tried again")
        finally:
            connections.close_all()

    while True:
        await asyncio.sleep(seconds)
        await asyncio.to_thread(run)  # the tables' database thread must not wait for it
