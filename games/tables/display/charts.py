"""Line charts, as points in a 100 × 100 box that a template draws."""

from collections.abc import Sequence
from typing import NamedTuple

from games.coach.models import Review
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
    """Of a score or a rating, game by game."""
    low, high, last = min(scores), max(scores), max(len(scores) - 1, 1)

    def at(game: int, score: int) -> Point:
        return _point(game / last, (score - low) / max(high - low, 1))

    games = [*range(0, len(scores) - 1, len(scores) // MOST_POINTS + 1), len(scores) - 1]
    points = [at(game, scores[game]) for game in games]
    return Chart(points, at(0, baseline).y, str(high), str(low))


def chance_chart(reviews: list[Review], steps: int, *, won: bool) -> Chart:
    """A mistake shows as a sheer drop, from the coach's chance to the player's."""
    points, marks = [], []
    for review in reviews:
        if review.is_mistake:
            points.append(_point(review.step / steps, max(review.advised_chance, review.chance)))
            marks.append(_point(review.step / steps, review.chance))
        points.append(_point(review.step / steps, review.chance))
    return Chart([*points, _point(1, won)], "50", "100%", "0%", marks)


def _point(across: float, up: float) -> Point:
    return Point(f"{100 * across:.1f}", f"{100 * (1 - up):.1f}")
