"""What the server does from time to time."""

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


async def keep_tidy() -> None:
    await _repeat(partial(call_command, "tidy", verbosity=0), seconds=300)


async def keep_pool_fresh() -> None:
    """After PostgreSQL restarts, a request would try the dead connections with a growing pause."""
    if pool := getattr(connection, "pool", None):
        await _repeat(pool.check, seconds=2)


async def keep_heap_small() -> None:
    """Python times full collections by the objects made, most of which a busy table soon frees.

    Each one stops every table, for longer the more is in use. So `server.py` makes Python's own
    rare, and these go by how far the heap has grown beyond what was in use.
    """
    at_start, in_use = sys.getallocatedblocks(), LEAST_BLOCKS
    while True:
        await asyncio.sleep(2)
        if sys.getallocatedblocks() - at_start > HEAP_GROWTH * in_use:
            gc.collect()
            in_use = max(sys.getallocatedblocks() - at_start, LEAST_BLOCKS)


async def _repeat(chore: Callable[[], object], seconds: float) -> None:
    def run() -> None:
        try:
            chore()
        except Exception:
            logger.exception("a chore failed, and will be tried again")
        finally:
            connections.close_all()

    while True:
        await asyncio.sleep(seconds)
        await asyncio.to_thread(run)  # the tables' database thread must not wait for it
