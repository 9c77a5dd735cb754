"""Guesses at how the unseen cards are split between the other two players, and at how they play.

The network gives a leaning for each rank and each number of it that the next player may hold. A
split's weight is its number of deals times e^(sum of leanings), among splits of the right size,
so leanings of zero are a fair shuffle. Two more are the logits that each of them is casual.
"""

import numpy as np
from numpy.typing import NDArray

from .hands import count, size
from .jit import Floats, Ints, jit
from .rows import CASUAL, HAND, TURN, known_bottom, sees_all

STYLES = 15 * 5  # where the leanings for the cards end
LEANINGS, DICE = STYLES + 2, 15 + 2
FAIR = np.array([0] * STYLES + [-np.inf] * 2, np.float32)  # a shuffle, and nobody casual
_CHOOSE = np.array(
    [[1, 0, 0, 0, 0], [1, 1, 0, 0, 0], [1, 2, 1, 0, 0], [1, 3, 3, 1, 0], [1, 4, 6, 4, 1]], float
)
Doubles = NDArray[np.float64]


@jit
def _hidden_split(row: Ints) -> tuple[int, int]:
    """The cards whose holder the mover can't know, and the next player's share of them."""
    after, before = (row[TURN] + 1) % 3, (row[TURN] + 2) % 3
    known = 0
    if row[TURN]:
        known = row[HAND] if sees_all(row) else known_bottom(row)
    hidden = row[HAND + after] + row[HAND + before] - known
    return hidden, row[HAND + after] - (known if after == 0 else 0)


@jit
def _weigh(hidden: int, wanted: int, leanings: Floats) -> tuple[Doubles, Doubles]:
    """Each rank's weights, and the total weight of taking n cards from a rank and those above."""
    weights, totals = np.zeros((15, 5)), np.zeros((16, wanted + 1))
    totals[15, 0] = 1
    for rank in range(14, -1, -1):
        copies = count(hidden, rank)
        for taken in range(copies + 1):
            weight = _CHOOSE[copies, taken] * np.exp(float(leanings[5 * rank + taken]))
            weights[rank, taken] = weight
            for cards in range(taken, wanted + 1):
                totals[rank, cards] += weight * totals[rank + 1, cards - taken]
    return weights, totals


@jit
def _casual_chance(leanings: Floats, other: int) -> float:
    return float(1 / (1 + np.exp(-leanings[STYLES + other])))


@jit
def sample_worlds(row: Ints, leanings: Floats, dice: Doubles) -> Ints:
    """Copies of a game with the hidden cards dealt anew, one for each row of uniform `DICE`."""
    hidden, share = _hidden_split(row)
    weights, totals = _weigh(hidden, size(share), leanings)
    worlds = np.empty((len(dice), len(row)), np.int64)
    for index, world in enumerate(worlds):
        dealt, wanted = 0, size(share)
        for rank in range(15):
            target, taken = dice[index, rank] * totals[rank, wanted], 0
            for option in range(min(count(hidden, rank), wanted) + 1):
                weight = weights[rank, option] * totals[rank + 1, wanted - option]
                if weight > 0 and target >= 0:
                    taken = option
                    target -= weight
            dealt += taken << 4 * rank
            wanted -= taken
        for column, value in enumerate(row):
            world[column] = value
        world[HAND + (row[TURN] + 1) % 3] += dealt - share
        world[HAND + (row[TURN] + 2) % 3] -= dealt - share
        for other in range(2):
            is_casual = dice[index, 15 + other] < _casual_chance(leanings, other)
            world[CASUAL + (row[TURN] + 1 + other) % 3] = is_casual
    return worlds


@jit
def line_ups(rows: Ints, leanings: Floats, dice: Doubles) -> Ints:
    """Each true game, followed by sampled deals of it that it is to be told from."""
    worlds = rows[np.repeat(np.arange(len(rows)), dice.shape[1] + 1)]
    for index, row in enumerate(rows):
        for offset, decoy in enumerate(sample_worlds(row, leanings[index], dice[index])):
            for column, value in enumerate(decoy):
                worlds[index * (dice.shape[1] + 1) + offset + 1, column] = value
    return worlds


@jit
def surprise_gradient(rows: Ints, leanings: Floats) -> Floats:
    """The gradient of -log P(the truth) by the leanings: expected counts less the true ones."""
    gradient = np.zeros_like(leanings)
    for index, row in enumerate(rows):
        hidden, share = _hidden_split(row)
        wanted = size(share)
        weights, totals = _weigh(hidden, wanted, leanings[index])
        reach = np.zeros((16, wanted + 1))
        reach[0, wanted] = 1 / totals[0, wanted]
        for rank in range(15):
            for taken in range(count(hidden, rank) + 1):
                chance = 0.0
                for cards in range(taken, wanted + 1):
                    weight = reach[rank, cards] * weights[rank, taken]
                    reach[rank + 1, cards - taken] += weight
                    chance += weight * totals[rank + 1, cards - taken]
                gradient[index, 5 * rank + taken] = chance - (taken == count(share, rank))
        for other in range(2):
            truth = row[CASUAL + (row[TURN] + 1 + other) % 3]
            gradient[index, STYLES + other] = _casual_chance(leanings[index], other) - truth
    return gradient
