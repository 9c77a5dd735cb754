"""Sends events to the subscribers of a group, in every process. An event may be lost.

A process listens on one channel, however many groups it has subscribers for.
"""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from contextlib import suppress
from contextvars import Context
from functools import partial
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import BaseChannelLayer, get_channel_layer
from django.conf import settings
from django.db import transaction
from redis import RedisError

logger = logging.getLogger(__name__)
Event = dict[str, Any]
Subscriber = Callable[[Event], Coroutine[Any, Any, None]]


class Listener:
    """Receives this process's events, and runs each subscriber's handling of one as a task."""

    def __init__(self) -> None:
        self.channel = ""
        self._subscribers: dict[str, set[Subscriber]] = {}
        self._starting = asyncio.Lock()
        self._receiver: asyncio.Task[None] | None = None
        self._tasks: set[asyncio.Task[None]] = set()  # the loop holds tasks only weakly

    async def subscribe(self, group: str, subscriber: Subscriber) -> None:
        """Call `subscriber` with each event that is sent to the group from now on."""
        self._subscribers.setdefault(group, set()).add(subscriber)
        async with self._starting:
            if self._receiver is None or self._receiver.done():
                self.channel = await _layer().new_channel()
                self._receiver = self._start(self._keep_receiving())
        await _layer().group_add(group, self.channel)

    def unsubscribe(self, group: str, subscriber: Subscriber) -> None:
        subscribers = self._subscribers.get(group, set())
        subscribers.discard(subscriber)
        if not subscribers:
            self._subscribers.pop(group, None)
            self._start(self._leave(group))

    def run_from_thread(self, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """Hand work to the server's event loop, or do it here if this process has none.

        The thread doesn't wait for the loop, which at a shutdown may never answer.
        """
        if self._receiver and not (loop := self._receiver.get_loop()).is_closed():
            loop.call_soon_threadsafe(lambda: self._start(work()))
        else:
            async_to_sync(work)()

    async def _leave(self, group: str) -> None:
        if group not in self._subscribers:  # it may have a new subscriber by now
            with suppress(RedisError, OSError):
                await _layer().group_discard(group, self.channel)

    async def _keep_receiving(self) -> None:
        while True:
            event = await _layer().receive(self.channel)
            if event.get("sender") != self.channel:
                for subscriber in self._subscribers.get(event["group"], ()):
                    self._start(subscriber(event))

    def _start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work, context=Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.remove)
        return task


_listener = Listener()
subscribe, unsubscribe = _listener.subscribe, _listener.unsubscribe


async def announce(group: str, **event: Any) -> None:
    """Send an event to a group, and only log a failure."""
    try:
        async with asyncio.timeout(1):
            await _layer().group_send(group, {"type": "changed", "group": group, **event})
    except (RedisError, OSError) as error:
        logger.warning("%s missed an event: %r", group, error)


async def announce_to_other_processes(group: str, **event: Any) -> None:
    if settings.REDIS_URL:  # or else there are none
        await announce(group, sender=_listener.channel, **event)


def announce_on_commit(group: str, **event: Any) -> None:
    transaction.on_commit(partial(_listener.run_from_thread, partial(announce, group, **event)))


def _layer() -> BaseChannelLayer:
    layer = get_channel_layer()
    assert layer
    return layer
