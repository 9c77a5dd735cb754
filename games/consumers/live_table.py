"""One socket's copy of a table, kept in step with the log and with the page."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from channels.db import database_sync_to_async

from ddzsite.common.news import announce
from games.display.live import LiveScene
from games.display.parts import Part, swap
from games.engine.moves import Move
from games.models import Actor, Seat
from games.tables.moves import StaleError, submit_batched
from games.tables.seeds import ServerSeed
from games.tables.table import Table

load_table = database_sync_to_async(Table.load)


class LiveTable:
    def __init__(
        self, table: Table, index: int, channel: str, send: Callable[[str], Awaitable[None]]
    ) -> None:
        self.table, self.index, self._channel = table, index, channel
        self.changed = asyncio.Event()
        self._send, self._offer = send, ServerSeed.new()
        self._drawn: dict[str, Part] = {}
        self._lock = asyncio.Lock()  # so that an older table never replaces a newer one

    @property
    def seat(self) -> Seat:
        return self.table.seats[self.index]

    @property
    def scene(self) -> LiveScene:
        return LiveScene(self.table, self.index, self._offer)

    async def show(self, target: str, part: Part) -> None:
        await self._send(swap(target, part))

    async def draw(self) -> None:
        """Sends only the parts that differ from those on the page."""
        drawn = self._drawn
        changed = {name: one for name, one in self.scene.parts().items() if one != drawn.get(name)}
        drawn.update(changed)
        if changed:
            await self._send("".join(swap(name, one) for name, one in changed.items()))

    async def reload(self) -> None:
        async with self._lock:
            await self._adopt(await load_table(self.table.game.pk))

    async def move(
        self, ply: int, seat: int, move: Move, actor: Actor, effort: int | None = None
    ) -> bool:
        """Answers `ply`. If the game has gone past it, this catches up instead, and says False."""
        try:
            async with self._lock:
                if ply != self.table.ply:
                    raise StaleError
                table = await submit_batched(self.table, seat, move, actor, effort)
                await self._adopt(table)
        except StaleError:
            await self.reload()
            return False
        await announce(table.group, ply=table.ply, sender=self._channel)
        return True

    async def alter(self, change: Callable[..., None], *arguments: Any, **keywords: Any) -> None:
        """Changes something other than the log, and has every socket of the table look again."""
        await database_sync_to_async(change)(*arguments, **keywords)
        await self.reload()
        await announce(self.table.group, sender=self._channel)

    async def _adopt(self, table: Table) -> None:
        self.table = table
        self.changed.set()
        await self.draw()
