"""Keeps this process's copy of one game in step with the log, and with every client showing it."""

import asyncio
import time
from collections.abc import Callable
from datetime import datetime

from channels.db import database_sync_to_async
from django.utils import timezone

from ddzsite.common.broadcast import Event, announce_to_other_processes
from ddzsite.common.failures import log_failure
from ddzsite.common.sockets import Close
from games.engine.moves import Move
from games.models import Actor

from .. import clock
from ..display.parts import swap
from ..log import decode, encode
from ..moves import StaleError, submit_batched
from ..table import Table
from .audience import Audience, Client, Viewpoint


class LiveTable:
    table: Table  # set by the first `reload`

    def __init__(self, game_id: int) -> None:
        self.game_id, self.holders = game_id, 0
        self.audiences: dict[Viewpoint, Audience] = {}
        self.deadline: datetime | None = None  # of the person on whom others wait
        self.changed = asyncio.Event()
        self.turn_began = self.turn_noticed = 0.0  # on the monotonic clock
        self._lock = asyncio.Lock()  # so that an older table never replaces a newer one

    @property
    def is_loaded(self) -> bool:
        return bool(self.turn_noticed)

    async def admit(self, client: Client, viewpoint: Viewpoint, first: str = "") -> None:
        """Show the table to a client from now on. Its first message begins with `first`."""
        async with self._lock:
            await self._admit(client, viewpoint, first)
        self.changed.set()  # this process may no longer be on standby

    def dismiss(self, client: Client) -> None:
        for viewpoint, audience in list(self.audiences.items()):
            audience.clients.discard(client)
            if not audience.clients:
                del self.audiences[viewpoint]

    async def reload(self, just_read: Table | None = None) -> None:
        """Read the game from the database and show it. A first reading may be given instead."""
        async with self._lock:
            if just_read is None or self.is_loaded:
                just_read = await database_sync_to_async(Table.load)(self.game_id)
            await self._adopt(just_read)
            await self._regroup_spectators()

    async def redraw(self) -> None:
        async with self._lock:
            await self._adopt(self.table)

    async def move(
        self, ply: int, seat: int, move: Move, actor: Actor, effort: int | None = None
    ) -> bool:
        """Make a move at `ply`. If the game is at another, catch up instead, and return False."""
        try:
            async with self._lock:
                if ply != self.table.ply:
                    raise StaleError
                table = await submit_batched(self.table, seat, move, actor, effort)
                await self._adopt(table)
        except StaleError:
            await self.reload()
            return False
        made = {"ply": ply, "seat": seat, "move": encode(move), "at": table.moved_at.isoformat()}
        await announce_to_other_processes(table.group, type="moved", **made)
        return True

    async def alter(self, change: Callable[[], None]) -> None:
        """Change one of the game's rows other than its log, and have every process reload."""
        await database_sync_to_async(change)()
        await self.reload()
        await announce_to_other_processes(self.table.group)

    async def receive(self, event: Event) -> None:
        """Handle an event of the game's group."""
        try:
            match event["type"] if self.is_loaded else "changed":
                case "moved":
                    if not await self._apply(event):
                        await self.reload()
                case "said":
                    for audience in list(self.audiences.values()):
                        await audience.show_phrase(self.table, event)
                case "fragment":
                    for audience in list(self.audiences.values()):
                        await audience.send(swap(event["target"], event["html"][audience.language]))
                case _:
                    await self.reload()
        except Exception as error:
            await self.fail(error)

    async def fail(self, error: Exception) -> None:
        """Log an error and disconnect every client. They reconnect, and the log has the game."""
        log_failure(f"game {self.game_id}", error)
        for client in [client for one in self.audiences.values() for client in one.clients]:
            await client.turn_away(Close.TRY_AGAIN)

    async def _apply(self, event: Event) -> bool:
        """Apply another process's move. Return False after a gap, or if it ended a deal."""
        async with self._lock:
            table = self.table
            if event["ply"] != table.ply:
                return bool(event["ply"] < table.ply)
            state = table.state.apply(event["seat"], decode(*event["move"]))
            if state.turn is None:  # other rows have changed too
                return False
            await self._adopt(table.after(state, datetime.fromisoformat(event["at"])))
            return True

    async def _admit(self, client: Client, viewpoint: Viewpoint, first: str = "") -> None:
        if viewpoint.seat is None:
            viewpoint = viewpoint._replace(follows=self.table.followed_by(client.user_id))
        audience = self.audiences.setdefault(viewpoint, Audience(viewpoint))
        await audience.admit(client, self.table, first)

    async def _regroup_spectators(self) -> None:
        """Move each spectator who has begun or ceased to follow a hand to the right audience."""
        for viewpoint, audience in list(self.audiences.items()):
            for client in list(audience.clients) if viewpoint.seat is None else ():
                is_elsewhere = self.table.followed_by(client.user_id) != viewpoint.follows
                if is_elsewhere and client in audience.clients:  # or else it has just gone
                    self.dismiss(client)
                    await self._admit(client, viewpoint)

    async def _adopt(self, table: Table) -> None:
        if not self.is_loaded or table.ply != self.table.ply:
            # From here on the machine's clock may be set either way.
            self.turn_noticed = time.monotonic()
            age = (timezone.now() - table.moved_at).total_seconds()
            self.turn_began = self.turn_noticed - max(age, 0)
        self.table, self.deadline = table, clock.deadline(table)
        self.changed.set()
        for audience in list(self.audiences.values()):
            await audience.draw(table)
