"""What the site asks of the solver.

A question is first tried quickly by a bots' worker, which settles the puzzles that ship. If
it needs more, it goes to the solver's own worker, where no other kind of game waits.
"""

import time
from contextlib import nullcontext, suppress
from functools import partial
from typing import NamedTuple

from games.bots.endgames.limits import FULL, QUICK, Limit, TooHardError
from games.engine.endgame import OpenPosition
from games.engine.plays import Play

from .pool import WorkerError
from .questions import bots, run, solver

SECONDS_TO_SAY = 4.5  # that a position is too hard
SECONDS_TO_REPLY = 0.3  # of those, kept back for the answer's way to the asker


class Analysis(NamedTuple):
    wins: list[Play]  # every play with which the seat to move wins
    line: list[Play]  # the best play at each turn, as far as was asked and the limit allowed


async def analyse(position: OpenPosition, turns: int, seconds: float = SECONDS_TO_SAY) -> Analysis:
    """With a line of up to `turns` plays. Raises TooHardError or WorkerError."""
    deadline = time.monotonic() + seconds
    found, is_whole = await run(partial(_analyse, position, turns, QUICK), bots, seconds)
    if not is_whole:
        ask = partial(_analyse_by, position, turns, deadline - SECONDS_TO_REPLY)
        with suppress(WorkerError) if found else nullcontext():
            deeper, _ = await run(ask, solver, deadline - time.monotonic())
            found = deeper or found
    if found is None:
        raise TooHardError
    return found


def wake_solver() -> None:
    """Its worker takes some seconds to start, which a first question shouldn't lose."""
    solver.start()


def _analyse_by(
    position: OpenPosition, turns: int, deadline: float
) -> tuple[Analysis | None, bool]:
    return _analyse(position, turns, FULL._replace(seconds=deadline - time.monotonic()))


def _analyse(position: OpenPosition, turns: int, limit: Limit) -> tuple[Analysis | None, bool]:
    """What was found within the limit, and whether that is all."""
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
