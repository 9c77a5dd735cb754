"""Garbage collection between pages, as every table waits while the collector scans.

Python's own schedule counts allocations, so it mostly strikes in the middle of a page, whose
cycles then pass for long-lived. Freeing those takes a full scan: half a second at 1,000 tables.
"""

import asyncio
import gc
import sys
from contextlib import suppress

YOUNG_SECONDS, YOUNG_SCANS_A_CHECK = 0.2, 40
GROWTH = 1.3  # of the heap, between full scans


async def collect_garbage(between_pages: asyncio.Event) -> None:
    gc.freeze()  # the code is never garbage
    gc.disable()
    while True:
        limit = GROWTH * sys.getallocatedblocks()
        while sys.getallocatedblocks() <= limit:
            for _ in range(YOUNG_SCANS_A_CHECK):
                await asyncio.sleep(YOUNG_SECONDS)
                with suppress(TimeoutError):
                    await asyncio.wait_for(between_pages.wait(), YOUNG_SECONDS)
                gc.collect(1)
        gc.collect()
