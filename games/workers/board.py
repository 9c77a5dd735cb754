"""Asks the coach's worker about a position in which no choice has been made yet.

The functions that run in the worker import the search late, so that the server never loads it.
"""

from collections.abc import Sequence
from concurrent.futures import Future
from functools import partial
from random import Random

from games.bots.judging.results import Analysis, Verdict
from games.bots.levels import load_master
from games.engine.cards import Ranks
from games.engine.plays import Play
from games.engine.position import BidPosition, DoublePosition, PlayPosition

from .questions import coach

Holds = dict[int, dict[str, float]]


def analyse(position: PlayPosition, compare: Sequence[Play], asker: str) -> Future[Analysis]:
    return coach.submit(partial(_analyse, position, compare), asker)


def weigh_stakes(position: BidPosition | DoublePosition, asker: str) -> Future[Verdict]:
    """Ask for the verdict on the bid or factor that `master` would choose."""
    return coach.submit(partial(_weigh_stakes, position), asker)


def holds(position: PlayPosition, asker: str) -> Future[Holds]:
    return coach.submit(partial(_holds, position), asker)


def guess_hands(position: PlayPosition, asker: str) -> Future[dict[int, Ranks]]:
    """Ask for the other seats' hands in one fresh determinization."""
    return coach.submit(partial(_guess_hands, position), asker)


def _analyse(position: PlayPosition, compare: Sequence[Play]) -> Analysis:
    from games.bots.judging import analysis

    return analysis.analyse(load_master(), position, compare)


def _weigh_stakes(position: BidPosition | DoublePosition) -> Verdict:
    from games.bots.judging import verdicts

    return verdicts.review(master := load_master(), position, master.choose(position, Random(0)))


def _holds(position: PlayPosition) -> Holds:
    from games.bots.judging import holds

    return holds.holds(load_master().network, position)


def _guess_hands(position: PlayPosition) -> dict[int, Ranks]:
    from games.bots.judging import holds

    return holds.guess_hands(load_master().network, position)
