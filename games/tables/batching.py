"""Batches requests that are ready together into one trip to a thread, which saves CPU."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

Request = TypeVar("Request")
Answer = TypeVar("Answer")
MOST_A_BATCH = 100  # within the 999 values that older SQLite allows a statement


@dataclass
class Batcher(Generic[Request, Answer]):
    """Answers requests in batches, one batch at a time. A batch fails or succeeds as a whole."""

    answer_each: Callable[[list[Request]], Awaitable[list[Answer]]]
    gather: float  # seconds for which the next batch fills, after one has been answered
    _waiting: list[tuple[Request, asyncio.Future[Answer]]] = field(default_factory=list)
    _sender: asyncio.Task[None] | None = None

    async def ask(self, request: Request) -> Answer:
        answer: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self._waiting.append((request, answer))
        if not self._sender or self._sender.done():
            self._sender = asyncio.create_task(self._send())
        return await answer

    async def _send(self) -> None:
        while batch := self._waiting[:MOST_A_BATCH]:
            del self._waiting[:MOST_A_BATCH]
            await self._answer(batch)
            if len(self._waiting) < MOST_A_BATCH:
                await asyncio.sleep(self.gather)

    async def _answer(self, batch: list[tuple[Request, asyncio.Future[Answer]]]) -> None:
        try:
            answers = await self.answer_each([request for request, _ in batch])
        except Exception as error:
            for _, asker in batch:
                if not asker.cancelled():
                    asker.set_exception(error)
        else:
            for (_, asker), answer in zip(batch, answers, strict=True):
                if not asker.cancelled():
                    asker.set_result(answer)
