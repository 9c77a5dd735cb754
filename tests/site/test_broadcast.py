import asyncio
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from asgiref.sync import sync_to_async

from ddzsite.common.broadcast import announce_on_commit, subscribe, unsubscribe


@pytest.mark.django_db(transaction=True)
def test_a_thread_that_announces_does_not_wait_for_a_stopped_server():
    stopped, announced, heard = Event(), Event(), asyncio.Event()

    def announce_late():
        stopped.wait()
        announce_on_commit("late")
        announced.set()

    async def hear(event):
        heard.set()

    async def start():
        await subscribe("late", hear)
        late = asyncio.create_task(sync_to_async(announce_late, thread_sensitive=False)())
        await asyncio.sleep(0)
        return late

    async def finish(late):
        await asyncio.wait_for(asyncio.gather(late, heard.wait()), 10)
        unsubscribe("late", hear)

    def serve():
        with asyncio.Runner() as runner:
            late = runner.run(start())
            stopped.set()
            has_returned = announced.wait(10)
            runner.run(finish(late))
        return has_returned

    with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop in this one
        assert thread.submit(serve).result()
