"""Provides the channel layer for a site that is a single process.

Channels' own scans every channel on every call, which is quadratic in open tables.
"""

import asyncio
from contextlib import suppress
from typing import Any
from uuid import uuid4
from weakref import WeakValueDictionary

from channels.exceptions import ChannelFull
from channels.layers import BaseChannelLayer

Message = dict[str, Any]
Inbox = asyncio.Queue[Message]


class MemoryLayer(BaseChannelLayer):
    """Passes messages in memory. A channel lasts while it is in a group or is being listened to."""

    extensions = ["groups"]

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._inboxes: WeakValueDictionary[str, Inbox] = WeakValueDictionary()
        self._groups: dict[str, dict[str, Inbox]] = {}

    async def new_channel(self) -> str:
        return f"local!{uuid4().hex}"

    async def send(self, channel: str, message: Message) -> None:
        try:
            self._inbox(channel).put_nowait(dict(message))
        except asyncio.QueueFull:
            raise ChannelFull(channel) from None

    async def receive(self, channel: str) -> Message:
        return await self._inbox(channel).get()

    async def group_add(self, group: str, channel: str) -> None:
        self._groups.setdefault(group, {})[channel] = self._inbox(channel)

    async def group_discard(self, group: str, channel: str) -> None:
        members = self._groups.get(group, {})
        members.pop(channel, None)
        if not members:
            self._groups.pop(group, None)

    async def group_send(self, group: str, message: Message) -> None:
        for channel in list(self._groups.get(group, ())):
            with suppress(ChannelFull):
                await self.send(channel, message)

    def _inbox(self, channel: str) -> Inbox:
        if (inbox := self._inboxes.get(channel)) is None:
            inbox = self._inboxes[channel] = Inbox(self.capacity)
        return inbox
