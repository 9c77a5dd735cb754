"""Deal many games at once, as packed hands."""

from typing import NamedTuple

import numpy as np

from games.bots.fast.hands import NO_WILD
from games.bots.fast.jit import Ints
from games.bots.fast.rows import new_rows
from games.engine.cards import DECK_RANKS, RANKS, SEATS, SUITED_RANKS, pack

_CARDS = np.array([pack(rank) for rank in DECK_RANKS])
_RANKS = np.array([RANKS.index(rank) for rank in DECK_RANKS])
_RANK_PULL = 3  # in a clumped deal, the weight of a rank's random key against a card's own


class Deals(NamedTuple):
    hands: Ints  # three for each deal, the first bidder's first
    bottoms: Ints
    clumped: Ints
    wilds: Ints  # each deal's wild rank, or NO_WILD

    def openings(self, landlords: Ints, codes: Ints) -> Ints:
        """Return the games at their first lead."""
        seated = np.take_along_axis(self.hands, (landlords[:, None] + SEATS) % 3, axis=1)
        seated[:, 0] += self.bottoms
        return new_rows(seated, self.bottoms, codes, self.clumped, self.wilds)

    def unbid_openings(self) -> Ints:
        """Return the games at their first lead, with a random landlord and no bids to read."""
        return self.openings(np.zeros_like(self.bottoms), np.zeros_like(self.hands))


def shuffled(
    count: int, rng: np.random.Generator, clumped_share: float = 0, wild_share: float = 0
) -> Deals:
    """Return deals made as the engine makes them, with random numbers in place of its hashes."""
    clumped = (rng.random(count) < clumped_share).astype(np.int64)
    pulls = _RANK_PULL * clumped[:, None] * rng.random((count, len(RANKS)))
    order = np.argsort(rng.random((count, len(_CARDS))) + pulls[:, _RANKS])
    decks = _CARDS[_cut(order, rng)]
    hands = decks[:, :51].reshape(count, 3, 17).sum(2)
    hands, ranks = _cut(hands, rng), rng.integers(len(SUITED_RANKS), size=count)
    wilds = np.where(rng.random(count) < wild_share, ranks, NO_WILD)
    return Deals(hands, decks[:, 51:].sum(1), clumped, wilds)


def _cut(rows: Ints, rng: np.random.Generator) -> Ints:
    """Return each row rotated by a random amount."""
    count, length = rows.shape
    places = (rng.integers(length, size=(count, 1)) + np.arange(length)) % length
    return np.take_along_axis(rows, places, axis=1)
