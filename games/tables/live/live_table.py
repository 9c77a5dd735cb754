"""This process's copy of one game, kept in step with the log and with every page that shows it."""

import asyncio
import random
import time
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context
from typing import Any, ClassVar

from channels.db import database_sync_to_async
from channels.layers import get_channel_layer
from django.utils import timezone
from redis import RedisError

from ddzsite.common.failures import log_failure
from ddzsite.common.news import announce
from games.engine.moves import Move
from games.models import Actor

from ..display.parts import facts, swap
from ..moves import StaleError, submit_batched
from ..table import Table
from .admission import Close
from .audience import Audience, Page, Viewpoint
from .due_moves import make_due_moves

# News can be lost, so the log is read anyway after this many seconds without any.
LOOK_AGAIN, LOOK_AGAIN_IF_OTHERS_WAIT = 240, 5


class LiveTable:
    _open: ClassVar[dict[int, "LiveTable"]] = {}
    table: Table

    def __init__(self, game_id: int) -> None:
        self.game_id, self.channel = game_id, ""
        self.audiences: dict[Viewpoint, Audience] = {}
        self._holders = 0
        self._lock = asyncio.Lock()  # so that an older table never replaces a newer one
        self._listening, self.changed = asyncio.Event(), asyncio.Event()
        self.turn_began = self.turn_noticed = self.bots_loaded_at = 0.0  # on the monotonic clock
        self._task = asyncio.create_task(self._run(), context=Context())

    @classmethod
    async def hold(cls, game_id: int) -> "LiveTable":
        """The table as it now stands. It stays open until every holder has released it."""
        if (live := cls._open.get(game_id)) is None:
            live = cls._open[game_id] = cls(game_id)
        live._holders += 1
        try:
            await live._listening.wait()  # before reading, so that no move falls between the two
            if not live.is_open:
                raise ConnectionError(f"the table of game {game_id} could not be opened")
            await live.reload()
        except BaseException:
            live.release()
            raise
        return live

    def release(self) -> None:
        self._holders -= 1
        if not self._holders and self.is_open:
            self._close()
            self._task.cancel()

    @property
    def is_open(self) -> bool:
        return self._open.get(self.game_id) is self

    async def admit(self, page: Page, viewpoint: Viewpoint) -> None:
        async with self._lock:
            audience = self.audiences.setdefault(viewpoint, Audience(viewpoint))
            await audience.admit(page, self.table)
        self.changed.set()  # it is no longer on standby

    def dismiss(self, page: Page) -> None:
        for viewpoint, audience in list(self.audiences.items()):
            if page in audience.pages:
                audience.pages.remove(page)
                if not audience.pages:
                    del self.audiences[viewpoint]

    async def reload(self) -> None:
        async with self._lock:
            await self._adopt(await database_sync_to_async(Table.load)(self.game_id))

    async def redraw(self) -> None:
        async with self._lock:
            for audience in list(self.audiences.values()):
                await audience.draw(self.table)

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
        await announce(table.group, ply=table.ply, sender=self.channel)
        return True

    async def alter(self, change: Callable[..., None], *arguments: Any, **keywords: Any) -> None:
        """Changes something other than the log, and has the other processes look again."""
        await database_sync_to_async(change)(*arguments, **keywords)
        await self.reload()
        await announce(self.table.group, sender=self.channel)

    async def _adopt(self, table: Table) -> None:
        if not self.turn_noticed or table.ply != self.table.ply:
            # From here on the machine's clock may be set either way.
            self.turn_noticed = time.monotonic()
            age = (timezone.now() - table.moved_at).total_seconds()
            self.turn_began = self.turn_noticed - max(age, 0)
        self.table = table
        self.changed.set()
        for audience in list(self.audiences.values()):
            await audience.draw(table)

    async def _run(self) -> None:
        layer, group = get_channel_layer(), Table.group_of(self.game_id)
        assert layer
        try:
            self.channel = await layer.new_channel()
            await layer.group_add(group, self.channel)
            self._listening.set()
            await self.changed.wait()  # for the first reading
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._look_again_now_and_then())
                tasks.create_task(make_due_moves(self))
                while True:
                    await self._hear(await layer.receive(self.channel))
        except Exception as error:
            # The pages reconnect, and the log has the game.
            log_failure(f"game {self.game_id}", error)
            self._close()
            self._listening.set()
            for page in [page for one in self.audiences.values() for page in one.pages]:
                await page.turn_away(Close.TRY_AGAIN)
        finally:
            with suppress(RedisError, OSError):
                await layer.group_discard(group, self.channel)

    def _close(self) -> None:
        if self.is_open:
            del self._open[self.game_id]

    async def _hear(self, news: dict[str, Any]) -> None:
        if news.get("sender") == self.channel:
            return
        if news["type"] == "said":
            for audience in list(self.audiences.values()):
                await audience.hear(self.table, news["user"], news["name"], news["key"])
        elif "ply" not in news:
            await self.reload()
            for audience in list(self.audiences.values()):
                await audience.send(swap("reply", facts(kind="changed")))
        elif news["ply"] > self.table.ply:
            await self.reload()

    async def _look_again_now_and_then(self) -> None:
        while True:
            is_awaited = self.table.kind.multiplayer and self.table.state.turn is not None
            seconds = LOOK_AGAIN_IF_OTHERS_WAIT if is_awaited else LOOK_AGAIN
            await asyncio.sleep(seconds * random.uniform(0.5, 1))
            await self.reload()
