"""Asks the coach's worker to judge a game or a position. Each future may raise WorkerError.

The functions that run in the worker import the search late, so that the server never loads it.
"""

from collections.abc import Sequence
from concurrent.futures import Future
from functools import partial
from random import Random

from games.bots.judging.reads import Read
from games.bots.judging.results import Analysis, Hindsight, Line, Verdict
from games.bots.levels import load_master
from games.engine.cards import Ranks
from games.engine.moves import Choice
from games.engine.plays import Play
from games.engine.position import BidPosition, DoublePosition, PlayPosition, Position
from games.engine.state import State

from .questions import coach

Holds = dict[int, dict[str, float]]


def review(position: Position, made: Choice) -> Future[Verdict]:
    return coach.submit(partial(_review, position, made))


def is_as_good(position: PlayPosition, play: Play, advice: Play) -> Future[bool]:
    return coach.submit(partial(_is_as_good, position, play, advice))


def line_after(state: State, advice: Play, made: Play, read: Read | None) -> Future[Line | None]:
    return coach.submit(partial(_line_after, state, advice, made, read))


def look_back(end: State, seat: int) -> Future[Hindsight]:
    return coach.submit(partial(_look_back, end, seat))


def points_by_turn(end: State, seat: int) -> Future[dict[int, float]]:
    return coach.submit(partial(_points_by_turn, end, seat))


def mistaken_turns(end: State, seat: int) -> Future[list[int]]:
    return coach.submit(partial(_mistaken_turns, end, seat))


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


def _review(position: Position, made: Choice) -> Verdict:
    from games.bots.judging import verdicts

    return verdicts.review(load_master(), position, made)


def _is_as_good(position: PlayPosition, play: Play, advice: Play) -> bool:
    from games.bots.judging import verdicts

    return verdicts.is_as_good(load_master(), position, play, advice)


def _line_after(state: State, advice: Play, made: Play, read: Read | None) -> Line | None:
    from games.bots.judging import lines

    return lines.line_after(load_master(), state, advice, made, read)


def _look_back(end: State, seat: int) -> Hindsight:
    from games.bots.judging import hindsight

    return hindsight.look_back(load_master(), end, seat)


def _points_by_turn(end: State, seat: int) -> dict[int, float]:
    from games.bots.judging import hindsight

    return hindsight.points_by_turn(load_master(), end, seat)


def _mistaken_turns(end: State, seat: int) -> list[int]:
    from games.bots.judging import verdicts

    return [len(state.turns) for state, *_ in verdicts.mistakes_in(load_master(), end, seat)]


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
