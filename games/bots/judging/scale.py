"""Turn a game's points into a rating, on a scale that is pinned to the three bots."""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..bot import Level

PINS = Path(__file__).with_name("pins.json")
MARKS = {Level.NOVICE: 1200, Level.REGULAR: 1500, Level.MASTER: 1800}
LOWEST = 100
MOST_POINTS = 70
GAIN = 1.1  # gives back to the mean what that limit takes from it


def game_points(by_turn: Iterable[float]) -> float:
    """Return the sum of a game's points, scaled by GAIN and held within MOST_POINTS.

    A win that is thrown away, handed back and thrown away again is still one game, and without a
    limit the few such games would make much of a rating's noise.
    """
    return min(max(GAIN * sum(by_turn), -MOST_POINTS), MOST_POINTS)


class Scale(NamedTuple):
    """A game is stored as its form: 0 is `novice`'s usual game in that role, and 1 `master`'s.

    Form is linear in points, so it can be averaged, and it keeps its meaning under new weights.
    """

    bots: list[str]  # the versions that the pins were measured with
    landlord: tuple[float, float]  # the mean points of `novice` and of `master`
    peasant: tuple[float, float]
    regular: float  # its mean form

    def form(self, points: float, *, as_landlord: bool, share: float = 1) -> float:
        """Return the form of a player who made these points in this `share` of a game."""
        novice, master = self.landlord if as_landlord else self.peasant
        return (points - share * novice) / (master - novice)

    def rating(self, form: float) -> float:
        end, level = (0, Level.NOVICE) if form < self.regular else (1, Level.MASTER)
        slope = (MARKS[level] - MARKS[Level.REGULAR]) / (end - self.regular)
        return max(MARKS[Level.REGULAR] + slope * (form - self.regular), LOWEST)


@cache
def scale() -> Scale:
    return Scale(**json.loads(PINS.read_bytes()))
