"""Defines the pools of workers, and asks them for a bot's choice or a hint."""

import asyncio
import logging
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from functools import partial
from random import Random
from typing import NamedTuple, TypeVar

from django.conf import settings

from games.bots.bot import FULL_EFFORT, Level
from games.bots.hints import hints
from games.bots.levels import load_bot
from games.engine.moves import Choice
from games.engine.plays import Play
from games.engine.position import PlayPosition, Position

from .pool import Pool, WorkerError
from .process import seconds_queued

logger = logging.getLogger(__name__)
T = TypeVar("T")
Seed = int | str | bytes | None

# Seconds in the queue. Both are within the shortest pause of the 较快 pace.
WAIT_FOR_FULL_EFFORT, WAIT_FOR_NO_EFFORT = 0.4, 0.9
SECONDS_TO_ANSWER = 12  # time enough to notice a hung worker, start another and ask again
SECONDS_TO_HINT = 3
SECONDS_TO_GATHER = 0.08  # well within a bot's shortest pause

# Each kind of work has a pool, so that it queues behind no other. Where cores are short, niceness
# puts first what a player is waiting for. Much nicer, and a busy machine would starve the bots.
hinter = Pool("hint worker", 1, niceness=0, patience=2)
bots = Pool("bot worker", 1, niceness=5, patience=4)
quick_solver = Pool("quick solver worker", 1, niceness=6, patience=4, batch_size=1)
coach = Pool("coach worker", 1, niceness=10, patience=15)
solver = Pool("solver worker", 1, niceness=10, patience=30, batch_size=1)


class Answer(NamedTuple):
    choice: Choice
    effort: int = FULL_EFFORT  # per cent of the search that it was allowed
    is_fallback: bool = False  # the bot failed, so this is the novice bot's choice


async def choose(
    level: Level,
    position: Position,
    *,
    seed: Seed = None,
    effort: int | None = None,
) -> Answer:
    """Return the bot's choice, or the novice bot's if the bot fails or is late.

    The wait for a loading worker doesn't count as lateness, however long it takes. With no
    `effort`, a search shrinks under load. With one, and a `seed`, the answer repeats.
    """
    ask = partial(_choose, level, position, seed, effort, time.monotonic())
    _start_bots()
    answer = asyncio.wrap_future(bots.submit(ask))
    try:
        seconds_left: float = SECONDS_TO_ANSWER
        while seconds_left > 0:
            await asyncio.wait([answer], timeout=seconds_left)
            if answer.done():
                return answer.result()
            seconds_left = SECONDS_TO_ANSWER - bots.seconds_since_loading
        logger.error("the %s bot missed its deadline", level)
    except WorkerError as error:
        logger.error("the %s bot failed: %s", level, error)
    finally:
        answer.cancel()
    return Answer(load_bot(Level.NOVICE).choose(position, Random(seed)), is_fallback=True)


def _choose(
    level: Level, position: Position, seed: Seed, effort: int | None, asked_at: float
) -> Answer:
    if effort is None:
        effort = _effort_after(seconds_queued(asked_at)) if level is Level.MASTER else FULL_EFFORT
    return Answer(load_bot(level).choose(position, Random(seed), effort), effort)


def _effort_after(queued: float) -> int:
    spare = (WAIT_FOR_NO_EFFORT - queued) / (WAIT_FOR_NO_EFFORT - WAIT_FOR_FULL_EFFORT)
    return round(FULL_EFFORT * min(max(spare, 0), 1))


async def hints_for(position: PlayPosition) -> list[Play]:
    """Return the plays that 提示 offers. Raises WorkerError, at once if the worker is compiling."""
    if hinter.is_loading and bots.is_loading:
        raise WorkerError("the hint worker is loading")
    return await run(partial(hints, position), hinter, SECONDS_TO_HINT)


async def run(
    call: Callable[[], T],
    pool: Pool = bots,
    seconds: float = SECONDS_TO_ANSWER,
    asker: Hashable = None,
) -> T:
    """Return what `call` returns in a worker, or raise WorkerError.

    On the bots' pool, it must cost no more than a bot's choice.
    """
    try:
        async with asyncio.timeout(seconds):
            return await asyncio.wrap_future(pool.submit(call, asker))
    except TimeoutError:
        raise WorkerError(f"no {pool.name} answered in {seconds:.1f} s") from None


def start() -> list[Future[None]]:
    """Start the workers that every game needs. A future raises WorkerError if one can't load."""
    return [*_start_bots(), *hinter.start()]


def _start_bots() -> list[Future[None]]:
    # Not on import, or every worker would load Django's settings.
    bots.count, bots.gather = settings.THINKERS, SECONDS_TO_GATHER * settings.PAUSE_SCALE
    return bots.start()


def stop() -> None:
    for pool in (hinter, bots, quick_solver, coach, solver):
        pool.stop()


def are_loading() -> bool:
    """Return whether bots' moves are waiting for a worker to load. Any thread may ask, cheaply."""
    return bots.is_loading


def loading_since() -> float | None:
    """Return when that wait began, if there is one. This tells one wait from the next."""
    return bots.down_since if bots.is_loading else None


def are_down() -> bool:
    """Return whether the bots have long had no worker, and none is on its way."""
    return time.monotonic() - bots.down_since > SECONDS_TO_ANSWER and not bots.is_loading
