"""Answers /healthz with whether the site could serve a game just now, and if not, why."""

import asyncio
import logging
import shutil
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from typing import Any

from django.apps import apps
from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.db import connection, transaction
from django.utils.crypto import get_random_string

from games import workers

from .datadir import sqlite_file
from .secret_key import key_is_stored

logger = logging.getLogger(__name__)
SECONDS_TO_ANSWER = 2.5
LEAST_FREE_BYTES = 16 * 1024 * 1024  # SQLite's log takes writes for a while after the disk is full
LEAST_INTERVAL = 0.25  # seconds between two runs of a check, however often the address is asked for
INTERVAL_A_CPU_SECOND = 50  # so that no check takes over 2% of a core on a large database


class Check:
    """Runs `probe` on a thread of its own, as it may hang. An exception counts as a failure."""

    def __init__(self, fault: str, probe: Callable[[], bool], *, may_be_slow: bool = False) -> None:
        self.fault, self._probe, self._may_be_slow = fault, probe, may_be_slow
        self._run: asyncio.Future[None] | None = None
        self._thread = ThreadPoolExecutor(1)
        self._passed, self._next_run_at = True, 0.0

    async def passes(self) -> bool:
        if self._run is None or (self._run.done() and time.monotonic() > self._next_run_at):
            self._run = asyncio.wrap_future(self._thread.submit(self._run_probe))
        if not self._run.done():
            await asyncio.wait([self._run], timeout=SECONDS_TO_ANSWER)
        if not self._run.done() and not self._may_be_slow:
            self._note(passed=False, cause=f": no answer in {SECONDS_TO_ANSWER} s")
        return self._passed

    def _note(self, passed: bool, cause: str) -> None:
        """Keep a verdict, and log a failure once, when it begins."""
        if self._passed and not passed:
            logger.error("%s%s", self.fault, cause)
        self._passed = passed

    def _run_probe(self) -> None:
        began, cause = time.thread_time(), ""
        try:
            passed = self._probe()
        except Exception as error:
            passed, cause = False, f": {error!r}"
        finally:
            connection.close()
        self._note(passed, cause)
        interval = max(LEAST_INTERVAL, INTERVAL_A_CPU_SECOND * (time.thread_time() - began))
        self._next_run_at = time.monotonic() + (interval if self._may_be_slow else LEAST_INTERVAL)


def _database_works() -> bool:
    """Read both ends of every table, and commit a write that leaves nothing behind."""
    for model in apps.get_models():
        rows = model._default_manager.order_by("pk").values_list()
        rows.first()
        rows.last()
    with transaction.atomic():
        long_ago = datetime.fromtimestamp(0, UTC)
        Session.objects.create(session_key=get_random_string(32), expire_date=long_ago).delete()
    return True


def _file_is_intact() -> bool:
    if connection.vendor != "sqlite":
        return True
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA quick_check(1)")
        return bool(cursor.fetchone() == ("ok",))


def _disk_has_room() -> bool:
    if connection.vendor != "sqlite":
        return True
    return shutil.disk_usage(sqlite_file().parent).free > LEAST_FREE_BYTES


def _redis_answers() -> bool:
    if settings.REDIS_URL:
        cache.get("healthz")
    return True


class HealthCheck:
    """Answers ahead of Django's host and HTTPS checks, as probes call by bare address."""

    def __init__(self, application: Callable[..., Awaitable[None]]) -> None:
        self._application = application
        self._checks = [
            Check("the database can't be read and written", _database_works),
            Check("the database is damaged", _file_is_intact, may_be_slow=True),
            Check("the database's disk is full", _disk_has_room),
            Check("the secret key's file is missing or has changed", key_is_stored),
            Check("Redis doesn't answer", _redis_answers),
            Check("no bot worker is running", lambda: not workers.are_down()),
        ]

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope["path"] != "/healthz":
            await self._application(scope, receive, send)
            return
        passed = await asyncio.gather(*(check.passes() for check in self._checks))
        faults = [check.fault for check, ok in zip(self._checks, passed, strict=True) if not ok]
        body = "".join(f"{line}\n" for line in faults or ["ok"]).encode()
        headers = [
            (b"content-type", b"text/plain"),
            (b"content-length", b"%d" % len(body)),
            (b"cache-control", b"no-store"),
        ]
        status = 503 if faults else 200
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": body})
