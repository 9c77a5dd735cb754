"""A position before any search: the policy's view of its moves, and the likely unseen cards."""

import numpy as np

from .fast.batches import encode_batch, encode_worlds
from .fast.beliefs import DICE, STYLES, sample_worlds
from .fast.jit import Floats, Ints
from .fast.rows import CASUAL, HAND, TURN
from .network import Network
from .reading import likelihoods

READINGS = 5  # deals that are read, for each one that is kept
DRAFTS = 6  # deals drawn by the leanings, for each one that is read
# Reading tells again some of what the network saw at a glance, so the glance then counts for less.
GLANCE = 0.75


class Prediction:
    """`history` is the game before each of its plays, and then as it stands."""

    def __init__(self, network: Network, history: Ints, moves: Ints) -> None:
        self.network, self.history, self.row = network, history, history[-1]
        counts = np.array([len(moves)])
        seat, options = encode_batch(self.row[None], np.zeros(1, np.int64), counts, moves)
        self._seat = network.tower("seat", seat)
        self.logits = network.move_logits(self._seat, options, counts)

    def glance_worlds(self, count: int, rng: np.random.Generator, sharpness: float = 1) -> Ints:
        """Deals of the unseen cards, as often as the policy's glance makes each likely."""
        drafts, weights = self._draft(DRAFTS * count, sharpness, rng)
        worlds: Ints = drafts[_draw(weights, count, rng)]
        return worlds

    def read_worlds(self, count: int, rng: np.random.Generator) -> Ints:
        """The same, after asking of each whether the others would have played as they did."""
        if not self.network.has_mimic or len(self.history) == 1:
            return self.glance_worlds(count, rng)
        drafts, weights = self._draft(DRAFTS * READINGS * count, GLANCE, rng)
        read, copies = np.unique(_draw(weights, READINGS * count, rng), return_counts=True)
        weights = copies * likelihoods(self.network, self.history, drafts[read])
        worlds: Ints = drafts[read[_draw(weights, count, rng)]]
        return worlds

    def _draft(self, count: int, sharpness: float, rng: np.random.Generator) -> tuple[Ints, Floats]:
        """Distinct deals, and a weight for each.

        Leanings treat each rank alone, but the hands that people keep hang together. So the
        network weighs each draft as a whole.
        """
        leanings = self.network.leanings(self._seat)[0]
        leanings[:STYLES] *= sharpness
        drafts = sample_worlds(self.row, leanings, rng.random((count, DICE)))
        # Sorted by who is casual, and then by a hidden hand, whose top bits are its highest cards.
        after, before = (self.row[TURN] + 1) % 3, (self.row[TURN] + 2) % 3
        styles = 2 * drafts[:, CASUAL + after] + drafts[:, CASUAL + before]
        keys = styles << 60 | drafts[:, HAND + after]
        _, firsts, copies = np.unique(keys, return_index=True, return_counts=True)
        drafts = drafts[firsts]
        fits = self.network.world_logits(self._seat, encode_worlds(drafts), np.array([len(drafts)]))
        return drafts, copies * np.exp(sharpness * (fits - fits.max()))


def _draw(weights: Floats, count: int, rng: np.random.Generator) -> Ints:
    """Even steps give each placing of the high cards its fair share of a small sample."""
    totals = np.cumsum(weights)
    steps = (np.arange(count) + rng.random()) / count
    drawn: Ints = np.searchsorted(totals, steps * totals[-1])
    return drawn
