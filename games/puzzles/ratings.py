"""Rates players and puzzles against each other by Glicko, with each first try as one game."""

from math import hypot, log, pi, sqrt
from typing import NamedTuple

from django.utils import timezone

from accounts.models import User

from .collection import Puzzle, by_hands
from .models import PuzzleGrade, PuzzleRating

Q = log(10) / 400
MOST_DEVIATION, LEAST_DEVIATION = 350.0, 60.0  # the least keeps a rating following its player
DEVIATION_A_DAY = 12  # added in quadrature while a player is away
PROVISIONAL = 150  # the deviation above which a player's results don't move a puzzle's rating
ONE_STAR, POINTS_A_STAR, MOST_STARS = 1000, 250, 5
GRADE_DEVIATION = 200.0  # of the rating that a puzzle ships with


class Rating(NamedTuple):
    value: float
    deviation: float

    @property
    def is_provisional(self) -> bool:
        return self.deviation > PROVISIONAL

    @property
    def stars(self) -> str:
        """Return the grade of a puzzle with this rating."""
        return "★" * min(max(round((self.value - ONE_STAR) / POINTS_A_STAR) + 1, 1), MOST_STARS)

    def after(self, other: "Rating", *, won: bool) -> "Rating":
        """Return this rating after one game against another."""
        weight = 1 / sqrt(1 + 3 * (Q * other.deviation / pi) ** 2)
        expected = 1 / (1 + 10 ** (weight * (other.value - self.value) / 400))
        variance = 1 / (self.deviation**-2 + (Q * weight) ** 2 * expected * (1 - expected))
        value = self.value + Q * variance * weight * (won - expected)
        return Rating(value, max(sqrt(variance), LEAST_DEVIATION))


NEWCOMER = Rating(ONE_STAR, MOST_DEVIATION)


def of_player(user: User | None) -> Rating | None:
    """Return the user's rating, or None before their first try."""
    row = PuzzleRating.objects.filter(user=user).first() if user else None
    return _as_of_now(row) if row else None


def _as_of_now(row: PuzzleRating) -> Rating:
    drift = DEVIATION_A_DAY * sqrt(max((timezone.now() - row.rated_at).days, 0))
    return Rating(row.value, min(hypot(row.deviation, drift), MOST_DEVIATION))


def of_puzzles() -> dict[str, Rating]:
    """Return every puzzle's rating by its hands."""
    rows = PuzzleGrade.objects.values_list("hands", "value", "deviation")
    stored = {hands: Rating(value, deviation) for hands, value, deviation in rows}
    return {hands: stored.get(hands) or _as_shipped(one) for hands, one in by_hands().items()}


def of_puzzle(puzzle: Puzzle) -> Rating:
    row = PuzzleGrade.objects.filter(hands=puzzle.hands).first()
    return Rating(row.value, row.deviation) if row else _as_shipped(puzzle)


def _as_shipped(puzzle: Puzzle) -> Rating:
    return Rating(ONE_STAR + POINTS_A_STAR * (puzzle.grade - 1), GRADE_DEVIATION)


def rate(user_id: int, puzzle: Puzzle, *, solved: bool) -> int:
    """Rate a first try, inside a transaction, and return the change in the player's rating."""
    players = PuzzleRating.objects.select_for_update()
    grades = PuzzleGrade.objects.select_for_update()
    row, _is_new = players.get_or_create(user_id=user_id, defaults=NEWCOMER._asdict())
    grade, _is_new = grades.get_or_create(
        hands=puzzle.hands, defaults=_as_shipped(puzzle)._asdict()
    )
    before, difficulty = _as_of_now(row), Rating(grade.value, grade.deviation)
    after = before.after(difficulty, won=solved)
    players.filter(pk=row.pk).update(**after._asdict(), rated_at=timezone.now())
    if not before.is_provisional:
        grades.filter(pk=grade.pk).update(**difficulty.after(before, won=not solved)._asdict())
    return round(after.value) - round(before.value)
