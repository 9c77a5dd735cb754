"""Starts requests a few at a time, so that a burst of pages doesn't hold up the tables.

Each request has a thread, and with many running at once the event loop seldom gets the GIL.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from typing import Any

AT_A_TIME = 2
HEAD_START = 0.025  # seconds, after which the next starts anyway, as this one may be waiting


class Pacing:
    def __init__(self, application: Callable[..., Awaitable[None]]) -> None:
        self.application, self._turns = application, asyncio.Semaphore(AT_A_TIME)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        await self._turns.acquire()
        with ExitStack() as turn:
            turn.callback(self._turns.release)
            turn.callback(asyncio.get_running_loop().call_later(HEAD_START, turn.close).cancel)
            await self.application(scope, receive, send)
