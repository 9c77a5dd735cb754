import asyncio
import gc
import weakref
from threading import Event, Thread

from ddzsite import tasks


class Cycle:
    def __init__(self, blocks=0):
        self.itself, self.blocks = self, [[] for _ in range(blocks)]


def test_garbage_is_not_taken_for_memory_in_use_while_another_thread_collects(monkeypatch):
    monkeypatch.setattr(tasks, "SECONDS_A_HEAP_CHECK", 0)
    is_collecting, may_finish = Event(), Event()

    def collect_slowly():
        weakref.finalize(Cycle(), lambda: (is_collecting.set(), may_finish.wait(20)))
        gc.collect(0)

    async def check_twice():
        keeper, other = asyncio.create_task(tasks.keep_heap_small()), Thread(target=collect_slowly)
        await asyncio.sleep(0)
        other.start()
        assert is_collecting.wait(20)
        garbage = weakref.ref(Cycle(blocks=2 * tasks.HEAP_GROWTH * tasks.LEAST_BLOCKS))
        await asyncio.sleep(0)
        assert garbage()
        may_finish.set()
        other.join()
        await asyncio.sleep(0)
        assert not garbage()
        keeper.cancel()

    gc.collect()
    gc.disable()
    try:
        asyncio.run(check_twice())
    finally:
        gc.enable()
