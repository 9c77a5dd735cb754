"""Enforces the turn clocks, and keeps multiplayer games moving when they have no client anywhere.

A process renews a lease on each such game that it has a client at. One process claims a game whose
lease has lapsed, and holds it until it ends or another process renews the lease.
"""

import asyncio
from datetime import timedelta

from channels.db import database_sync_to_async
from django.db.models import Q
from django.utils import timezone

from ddzsite.common.failures import log_failure
from games import workers

from .. import clock
from ..capacity import capacity
from . import open_tables
from .live_table import LiveTable

SECONDS_A_SWEEP = 0.5
SECONDS_A_RENEWAL = 2
LEASE = timedelta(seconds=5)
OUTAGE = 8  # seconds between two renewals: the server, the database or the machine's clock was out


class Sweeper:
    def __init__(self) -> None:
        self._claimed: dict[int, LiveTable] = {}
        self._renewed_at = timezone.now() - timedelta(days=1)  # a start counts as an outage
        self._bots_loading_since: float | None = None

    async def sweep(self) -> None:
        await self._report_loading_bots()
        if self._claimed or self._seconds_since_renewal() >= SECONDS_A_RENEWAL:
            await self._hold_claimed_games()
        now = timezone.now()
        for live in open_tables.loaded():
            if live.deadline and live.deadline <= now and self._seconds_since_renewal() < OUTAGE:
                await database_sync_to_async(clock.time_out)(live.game_id)

    async def _report_loading_bots(self) -> None:
        """Redraw every table when the bots start or finish loading, since a table says so."""
        before, self._bots_loading_since = self._bots_loading_since, workers.loading_since()
        if before or self._bots_loading_since:
            capacity.excuse_lateness()
        if before != self._bots_loading_since:
            for live in open_tables.loaded():
                await live.redraw()

    async def _hold_claimed_games(self) -> None:
        tables = [live for live in open_tables.loaded() if live.table.kind.multiplayer]
        with_clients = [live.game_id for live in tables if live.audiences]
        ours = await database_sync_to_async(self._renew_and_claim)(with_clients)
        for game_id, live in list(self._claimed.items()):
            if game_id not in ours or not open_tables.is_moving(live):
                open_tables.release(self._claimed.pop(game_id))
        for game_id in ours - self._claimed.keys():
            try:
                self._claimed[game_id] = await open_tables.hold(game_id)
            except Exception as error:
                log_failure(f"game {game_id}", error)

    def _renew_and_claim(self, with_clients: list[int]) -> set[int]:
        """Renew the leases on these games, and return the others that this process has claimed."""
        now, games = timezone.now(), clock.awaited_games()
        # A time far ahead was stored before the machine's clock was set back.
        is_lapsed = ~Q(held_at__range=(now - LEASE, now + LEASE))
        is_ours = Q(pk__in=self._claimed, held_at=self._renewed_at)
        if with_clients:
            games.filter(pk__in=with_clients).update(held_at=now)
        free = games.filter(is_lapsed | is_ours)
        ours = set(free.values_list("pk", flat=True))
        if ours and free.filter(pk__in=ours).update(held_at=now) < len(ours):  # a race was lost
            ours = set(games.filter(pk__in=ours, held_at=now).values_list("pk", flat=True))
        if self._seconds_since_renewal() >= OUTAGE:
            clock.restart_clocks()
        self._renewed_at = now
        return ours

    def _seconds_since_renewal(self) -> float:
        return abs((timezone.now() - self._renewed_at).total_seconds())


async def keep_sweeping() -> None:
    sweeper = Sweeper()
    while True:
        await asyncio.sleep(SECONDS_A_SWEEP)
        try:
            await sweeper.sweep()
        except Exception as error:
            log_failure("the sweeper", error)
            await asyncio.sleep(SECONDS_A_RENEWAL)
