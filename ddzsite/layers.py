"""The channel layer of a single process."""

import time

from channels.layers import InMemoryChannelLayer


class MemoryLayer(InMemoryChannelLayer):
    """Channels' own scans every channel on every call, which is quadratic in open tables."""

    _scanned_at = 0.0

    def _clean_expired(self) -> None:
        if time.monotonic() - self._scanned_at > 10:
            self._scanned_at = time.monotonic()
            super()._clean_expired()  # type: ignore[misc]
