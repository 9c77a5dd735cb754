"""Group commit: moves that are ready together share one statement, and one sync to disk."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from channels.db import database_sync_to_async

from games.models import Action

from .log import append_each

MOST_A_BATCH = 100  # within the 999 values that older SQLite allows a statement
GATHER = 0.01  # seconds for which a busy process lets the next batch fill


class Batcher:
    def __init__(self) -> None:
        self._waiting: list[tuple[Action, asyncio.Future[bool]]] = []
        self._writer: asyncio.Task[None] | None = None
        # On a thread of its own, so that moves don't queue behind tables that are being loaded.
        self._append_each = database_sync_to_async(
            append_each, thread_sensitive=False, executor=ThreadPoolExecutor(1)
        )

    async def append(self, action: Action) -> bool:
        """Returns once the action is stored. False if its ply is taken."""
        stored = asyncio.get_running_loop().create_future()
        self._waiting.append((action, stored))
        if not self._writer or self._writer.done():
            self._writer = asyncio.create_task(self._write())
        return bool(await asyncio.shield(stored))

    async def _write(self) -> None:
        while batch := self._waiting[:MOST_A_BATCH]:
            del self._waiting[:MOST_A_BATCH]
            try:
                verdicts = await self._append_each([one for one, _ in batch])
            except Exception as error:
                for _, stored in batch:
                    stored.set_exception(error)
            else:
                for (_, stored), verdict in zip(batch, verdicts, strict=True):
                    stored.set_result(verdict)
            if len(batch) > 1 and len(self._waiting) < MOST_A_BATCH:
                await asyncio.sleep(GATHER)


batcher = Batcher()
