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
HEAP_GROWTH = 1.3


async def keep_tidy() -> None:
    await _repeat(partial(call_command, "tidy", verbosity=0), seconds=300)


async def keep_pool_fresh() -> None:
    """After PostgreSQL restarts, a request would try the dead connections with a growing pause."""
    if pool := getattr(connection, "pool", None):
        await _repeat(pool.check, seconds=2)


async def keep_heap_small() -> None:
    """A full collection stops every table. Python times them by objects made, most of which a
    busy table soon frees again, so `server.py` makes those rare, and this goes by growth."""
    size = sys.getallocatedblocks()
    while True:
        await asyncio.sleep(2)
        if sys.getallocatedblocks() > HEAP_GROWTH * size:
            gc.collect()
            size = sys.getallocatedblocks()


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
