"""Computes line charts, as points in a 100 × 100 box that a template draws."""

from collections.abc import Sequence
from typing import NamedTuple

from games.models import STARTING_SCORE

MOST_POINTS = 400


class Point(NamedTuple):
    x: str
    y: str


class Chart(NamedTuple):
    points: list[Point]
    baseline: str
    top: str
    bottom: str
    marks: Sequence[Point] = ()


def score_chart(scores: list[int], baseline: int = STARTING_SCORE) -> Chart:
    """Return the chart of a score or a rating, game by game."""
    low, high, last = min(scores), max(scores), max(len(scores) - 1, 1)

    def at(game: int, score: int) -> Point:
        return point_at(game / last, (score - low) / max(high - low, 1))

    games = [*range(0, len(scores) - 1, len(scores) // MOST_POINTS + 1), len(scores) - 1]
    points = [at(game, scores[game]) for game in games]
    return Chart(points, at(0, baseline).y, str(high), str(low))


def point_at(across: float, up: float) -> Point:
    return Point(f"{100 * across:.1f}", f"{100 * (1 - up):.1f}")
