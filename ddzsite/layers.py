"""The channel layer of a single process."""

import time
from contextlib import suppress
from typing import Any

from channels.exceptions import ChannelFull
from channels.layers import InMemoryChannelLayer


class MemoryLayer(InMemoryChannelLayer):
    """Channels' own scans every channel on every call, which is quadratic in open tables."""

    _scanned_at = 0.0

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        """Without a task for each member, and without waking the sender, often the only one."""
        for channel in list(self.groups.get(group, ())):
            if channel != message.get("sender"):
                with suppress(ChannelFull):
                    await self.send(channel, message)

    def _clean_expired(self) -> None:
        if time.monotonic() - self._scanned_at > 10:
            self._scanned_at = time.monotonic()
            super()._clean_expired()  # type: ignore[misc]
