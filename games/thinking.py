"""Bots think in worker processes, so that neither the event loop nor its lock ever waits."""

import asyncio
import os
import signal
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from math import ceil
from multiprocessing import get_context, parent_process
from random import Random
from typing import Any, TypeVar

from django.conf import settings

from games.batching import Batcher
from games.bots.bot import FULL_EFFORT, Level
from games.bots.levels import load_bot, warm_up
from games.engine.moves import Choice
from games.engine.position import Position

T = TypeVar("T")
Question = tuple[Level, Position, float]  # and when it was asked
Answer = tuple[Choice, int]  # and the effort that it was allowed

# Seconds in the queue. Both are within the shortest pause of the 较快 pace.
WAIT_FOR_FULL_EFFORT, WAIT_FOR_NO_EFFORT = 0.4, 0.9


class Workers:
    def __init__(self, count: int, niceness: int) -> None:
        self.count, self.niceness = count, niceness
        self._pool: ProcessPoolExecutor | None = None
        self._lock = threading.Lock()

    def submit(self, function: Callable[..., T], *arguments: Any) -> Future[T]:
        with self._lock:
            try:
                return (self._pool or self._start()).submit(function, *arguments)
            except BrokenExecutor:  # a worker was killed
                return self._start().submit(function, *arguments)

    def warm_up(self) -> list[Future[int]]:
        """Starts the workers. Each future is done once a worker has loaded the bots."""
        return [self.submit(os.getpid) for _ in range(self.count)]

    def stop(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None

    def _start(self) -> ProcessPoolExecutor:
        self._pool = ProcessPoolExecutor(
            self.count, get_context("spawn"), _prepare_worker, (self.niceness,)
        )
        return self._pool


async def choose(level: Level, position: Position) -> Answer:
    answer = await _questions.ask((level, position, time.time()))
    if isinstance(answer, Exception):
        raise answer
    return answer


async def _share_out(questions: list[Question]) -> list[Answer | Exception]:
    size = ceil(len(questions) / tables.count)
    shares = (questions[start : start + size] for start in range(0, len(questions), size))
    asked = [asyncio.wrap_future(tables.submit(_choose_each, share)) for share in shares]
    return [answer for answers in await asyncio.gather(*asked) for answer in answers]


def _choose_each(questions: list[Question]) -> list[Answer | Exception]:
    """Runs in a worker. One bot's failure must not cost the other tables their moves."""
    answers: list[Answer | Exception] = []
    for question in questions:
        try:
            answers.append(_choose(*question))
        except Exception as error:
            error.add_note(traceback.format_exc())  # which would not reach the server's process
            answers.append(error)
    return answers


def _choose(level: Level, position: Position, asked_at: float) -> Answer:
    """The longer a request has queued, the less it may search."""
    waited = time.time() - asked_at
    spare = (WAIT_FOR_NO_EFFORT - waited) / (WAIT_FOR_NO_EFFORT - WAIT_FOR_FULL_EFFORT)
    effort = round(FULL_EFFORT * min(max(spare, 0), 1)) if level is Level.MASTER else FULL_EFFORT
    return load_bot(level).choose(position, Random(), effort), effort


def review(position: Position, made: Choice) -> Future[dict[str, Any]]:
    """The coach's verdict. It has a worker of its own, so that no table queues behind it."""
    return coach.submit(_review, position, made)


def _review(position: Position, made: Choice) -> dict[str, Any]:
    from games.bots import coaching  # only workers load the networks
    from games.bots.master import Master

    master = load_bot(Level.MASTER)
    assert isinstance(master, Master)
    return coaching.review(master, position, made)._asdict()


def _prepare_worker(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    warm_up()


def _exit_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(0)


# Where cores are short, the server comes first. Much nicer, and a busy machine starves the bots.
tables = Workers(settings.THINKERS, niceness=5)
coach = Workers(1, niceness=10)
_questions = Batcher(_share_out, gather=0.05, one_at_a_time=False)


def stop() -> None:
    tables.stop()
    coach.stop()
