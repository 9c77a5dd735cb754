"""What the coach asks of its worker. Each future may raise WorkerError.

The answers are plain values, and the imports are late, so that only the worker loads the search.
"""

from concurrent.futures import Future
from functools import partial
from importlib import import_module
from typing import Any

from games.bots.levels import load_master
from games.engine.moves import Choice
from games.engine.plays import Play
from games.engine.position import PlayPosition, Position
from games.engine.state import State

from .questions import coach


def review(position: Position, made: Choice) -> Future[dict[str, Any]]:
    """The fields of a `Review`."""
    return _ask("verdicts", "review", position, made)


def is_as_good(position: PlayPosition, play: Play, advice: Play) -> Future[bool]:
    return _ask("verdicts", "is_as_good", position, play, advice)


def line_after(state: State, advice: Play, made: Play) -> Future[dict[str, Any]]:
    return _ask("lines", "line_after", state, advice, made)


def look_back(end: State, seat: int) -> Future[dict[str, Any]]:
    """The fields of a `Story`."""
    return _ask("hindsight", "look_back", end, seat)


def points_by_turn(end: State, seat: int) -> Future[dict[int, float]]:
    return _ask("points", "points_by_turn", end, seat)


def _ask(module: str, function: str, *arguments: object) -> Future[Any]:
    return coach.submit(partial(_judge, module, function, *arguments))


def _judge(module: str, function: str, *arguments: object) -> object:
    judge = getattr(import_module(f"games.bots.judging.{module}"), function)
    answer = judge(load_master(), *arguments)
    return answer._asdict() if hasattr(answer, "_asdict") else answer
