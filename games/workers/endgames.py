"""Asks the solver's workers about an endgame.

One worker tries it under a small node limit, which is enough for the puzzles that ship. Hard
endgames go on to another, so that they can't delay those. Both take turns between askers.
"""

import time
from collections.abc import Hashable
from contextlib import nullcontext, suppress
from functools import partial
from typing import NamedTuple

from games.bots.endgames.limits import FULL, QUICK, Limit, TooHardError
from games.engine.endgame import OpenPosition
from games.engine.plays import Play

from .pool import WorkerError
from .questions import quick_solver, run, solver

SECONDS_TO_WAIT = 20  # in the queues, after which the solver is busy


class Analysis(NamedTuple):
    wins: list[Play]  # every play with which the seat to move wins
    line: list[Play]  # the best play at each turn, as far as was asked and the limit allowed


async def analyse(
    position: OpenPosition, turns: int, seconds: float = SECONDS_TO_WAIT, asker: Hashable = None
) -> Analysis:
    """Return the winning plays, and a best line of up to `turns` plays.

    Raises TooHardError only if the solver has spent its whole limit, and WorkerError if it is busy.
    """
    deadline = time.monotonic() + seconds
    ask = partial(_analyse, position, turns)
    found, is_whole = await run(partial(ask, QUICK), quick_solver, seconds, asker)
    if not is_whole:
        with suppress(WorkerError) if found else nullcontext():
            deeper, _ = await run(partial(ask, FULL), solver, deadline - time.monotonic(), asker)
            found = deeper or found
    if found is None:
        raise TooHardError
    return found


def wake_solver() -> None:
    """Start the solver's workers ahead of a first question, as without fork that takes seconds."""
    quick_solver.start()
    solver.start()


def _analyse(position: OpenPosition, turns: int, limit: Limit) -> tuple[Analysis | None, bool]:
    """Return what was found within the limit, and whether that is all that was asked."""
    from games.bots.endgames.solver import Solver  # only workers load the search

    search, found = Solver(limit), None
    try:
        found = Analysis(search.winning_plays(position), [])
        while len(found.line) < turns and not position.is_over:
            found.line.append(search.best_play(position))
            position = position.after(found.line[-1])
    except TooHardError:
        return found, False
    return found, True
