import asyncio
import gc
import sys
import weakref

from ddzsite import garbage


class Cycle:
    def __init__(self):
        self.itself = self


def test_cycles_are_freed_even_if_pages_never_stop(monkeypatch):
    monkeypatch.setattr(garbage, "YOUNG_SECONDS", 0.001)
    monkeypatch.setattr(garbage, "GROWTH", 1.1)

    async def until_freed(cycle):
        while cycle():
            await asyncio.sleep(0.01)

    async def serve():
        collector = asyncio.create_task(garbage.collect_garbage(asyncio.Event()))
        await asyncio.sleep(0)
        old = Cycle()
        await until_freed(weakref.ref(Cycle()))
        old = weakref.ref(old)
        await until_freed(weakref.ref(Cycle()))
        assert old(), "only a full scan frees it, and the heap has not grown"
        growth = [object() for _ in range(sys.getallocatedblocks() // 5)]
        await until_freed(old)
        del growth
        collector.cancel()

    try:
        asyncio.run(asyncio.wait_for(serve(), 60))
    finally:
        gc.unfreeze()
        gc.enable()
