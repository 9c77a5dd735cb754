"""Rate limits count requests in fixed windows. docs/deployment.md lists them.

Those by address leave room for a classroom behind one.
"""

import time
from dataclasses import dataclass
from hashlib import sha256
from ipaddress import ip_address, ip_network
from typing import Any

from django.conf import settings
from django.core.cache import BaseCache, caches
from django.http import HttpRequest
from django.utils.translation import gettext as _
from redis import ConnectionPool, RedisError

from .refusals import RefusalError


class SharedPool(ConnectionPool):
    """Keeps one pool for each Redis. Django would make a new one for every request's thread."""

    _by_url: dict[str, ConnectionPool] = {}

    @classmethod
    def from_url(cls, url: str, **options: Any) -> Any:
        if url not in cls._by_url:
            cls._by_url[url] = ConnectionPool.from_url(url, **options)
        return cls._by_url[url]


@dataclass(frozen=True)
class Limit:
    name: str
    times: int
    minutes: int

    def spend(self, who: object) -> None:
        """Count one use, and refuse it if that is one too many."""
        if self._count(who, 1) > self.times * settings.RATE_SCALE:
            message = _("Too many tries. Please wait up to %(minutes)s minutes.")
            raise RefusalError(message % {"minutes": self.minutes}, status=429)

    def refund(self, who: object) -> None:
        self._count(who, -1)

    def _count(self, who: object, change: int) -> int:
        window = int(time.time()) // (60 * self.minutes)
        key = sha256(f"{self.name} {window} {who!r}".encode()).hexdigest()

        def count_in(cache: BaseCache) -> int:
            cache.add(key, 0, 2 * 60 * self.minutes)
            return cache.incr(key, change)

        try:
            return count_in(caches["default"])
        except RedisError:  # while Redis is down, each process counts for itself
            return count_in(caches["local"])


def client_address(request: HttpRequest) -> str:
    """Return the address that a request is counted under: the client's, or its IPv6 /64."""
    address: str = request.META.get("REMOTE_ADDR", "")
    if settings.SITE_URL:  # the last entry is our proxy's; a client can write the earlier ones
        address = request.headers.get("X-Forwarded-For", address).rpartition(",")[2].strip()
    try:
        parsed = ip_address(address)
    except ValueError:
        return address
    if parsed.version == 4 or parsed.ipv4_mapped:
        return address
    return str(ip_network((parsed.packed, 64), strict=False))  # one household's IPv6 addresses
