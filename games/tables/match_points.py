"""Scores shared deals by match points, so that a huge bomb wins one deal and no more."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from fractions import Fraction


def match_points(scores: Sequence[int]) -> list[Fraction]:
    """Return each score's share of the most points: 2 for every lower score, 1 for an equal one.

    It takes at least two scores.
    """
    ordered, most = sorted(scores), 2 * (len(scores) - 1)
    return [
        Fraction(bisect_left(ordered, score) + bisect_right(ordered, score) - 1, most)
        for score in scores
    ]


def ranks(totals: Sequence[Fraction | int]) -> list[int]:
    """Return each total's place, from 1 for the highest. Ties share a place."""
    ordered = sorted(totals)
    return [1 + len(totals) - bisect_right(ordered, total) for total in totals]
