"""What the policy makes of a position before any search: its moves, and the unseen cards."""

import numpy as np

from .fast.batches import encode_batch, encode_worlds
from .fast.beliefs import DICE, sample_worlds
from .fast.jit import Ints
from .fast.rows import CASUAL, HAND, TURN
from .network import Network

DRAFTS = 10  # deals drawn by the leanings, for each one that is kept


class Prediction:
    def __init__(self, network: Network, row: Ints, moves: Ints) -> None:
        counts = np.array([len(moves)])
        seat, options = encode_batch(row[None], np.zeros(1, np.int64), counts, moves)
        self.network, self.row = network, row
        self._seat = network.tower("seat", seat)
        self.logits = network.move_logits(self._seat, options, counts)
        self._leanings = network.leanings(self._seat)[0]

    def deal_worlds(self, count: int, rng: np.random.Generator) -> Ints:
        """Deals of the unseen cards, as often as the others' bids and plays make each likely.

        Leanings treat each rank alone, but the hands that people keep hang together. So the
        network weighs each draft as a whole.
        """
        drafts = sample_worlds(self.row, self._leanings, rng.random((DRAFTS * count, DICE)))
        # Sorted by who is casual, and then by a hidden hand, whose top bits are its highest cards.
        after, before = (self.row[TURN] + 1) % 3, (self.row[TURN] + 2) % 3
        styles = 2 * drafts[:, CASUAL + after] + drafts[:, CASUAL + before]
        keys = styles << 60 | drafts[:, HAND + after]
        _, firsts, copies = np.unique(keys, return_index=True, return_counts=True)
        drafts = drafts[firsts]
        fits = self.network.world_logits(self._seat, encode_worlds(drafts), np.array([len(drafts)]))
        totals = np.cumsum(copies * np.exp(fits - fits.max()))
        # Even steps give each placing of the high cards its fair share of a small sample.
        steps = (np.arange(count) + rng.random()) / count
        worlds: Ints = drafts[np.searchsorted(totals, steps * totals[-1])]
        return worlds
