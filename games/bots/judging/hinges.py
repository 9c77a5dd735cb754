"""Find the fact about a hidden hand on which one play's gain over another hinges."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.engine.cards import Ranks

from ..fast.jit import Floats
from .reads import Effect, Read

TRIED = 3  # of the reads with a named effect, and as many of the others
LEAST_TENTHS = 2
FEWEST_DEALS = 4  # on each side of a fact
LITTLE = 0.4  # the most that the advice may gain where the fact fails, as a share of its gain
FINDING, CONFIRMING = 1.0, 2.5  # standard errors by which the two gains must differ


class Gains(NamedTuple):
    """Holds what the advice gains over the other play in each determinization of a sample."""

    hands: list[tuple[Ranks, ...]]  # by seat
    gains: Floats


def hinge(reads: Iterable[Read], first: Gains, second: Gains, wild: str) -> Read | None:
    """Return a read that the first sample suggests and the second confirms, with its likelihood."""
    scores = {read: _contrast(_rightness(read, first, wild), first.gains) for read in reads}
    found = sorted((read for read in scores if scores[read] >= FINDING), key=lambda r: -scores[r])
    named = [read for read in found if read.effect is not Effect.MATTERS]
    others = [read for read in found if read.effect is Effect.MATTERS]
    for read in named[:TRIED] + others[:TRIED]:
        is_right = _rightness(read, second, wild)
        tenths = round(10 * is_right.mean())
        if tenths >= LEAST_TENTHS and _contrast(is_right, second.gains) >= CONFIRMING:
            return read._replace(tenths=min(tenths, 9))
    return None


def _rightness(read: Read, sample: Gains, wild: str) -> NDArray[np.bool_]:
    return np.array([read.is_right(hands, wild) for hands in sample.hands])


def _contrast(is_right: NDArray[np.bool_], gains: Floats) -> float:
    """Return Student's t for the gains where a fact holds against the rest, or 0 if no hinge."""
    within, without = gains[is_right], gains[~is_right]
    if min(len(within), len(without)) < FEWEST_DEALS:
        return 0
    if within.mean() <= 0 or without.mean() > LITTLE * within.mean():
        return 0
    variance = (len(within) * within.var() + len(without) * without.var()) / (len(gains) - 2)
    error = np.sqrt(variance * (1 / len(within) + 1 / len(without))) + 1e-6
    return float((within.mean() - without.mean()) / error)
