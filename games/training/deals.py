"""Shuffled deals in bulk, as packed hands."""

import numpy as np

from games.bots.fast.jit import Ints
from games.bots.fast.rows import new_rows
from games.engine.cards import DECK_RANKS, SEATS, pack

_CARDS = np.array([pack(rank) for rank in DECK_RANKS])


def shuffled(deals: int, rng: np.random.Generator) -> tuple[Ints, Ints]:
    """Each deal's three hands, and its bottom cards."""
    decks = rng.permuted(np.tile(_CARDS, (deals, 1)), axis=1)
    return decks[:, :51].reshape(deals, 3, 17).sum(2), decks[:, 51:].sum(1)


def openings(hands: Ints, bottoms: Ints, landlords: Ints, said: Ints) -> Ints:
    """The games at their first lead."""
    seated = np.take_along_axis(hands, (landlords[:, None] + SEATS) % 3, axis=1)
    seated[:, 0] += bottoms
    return new_rows(seated, bottoms, said)


def unbid_openings(hands: Ints, bottoms: Ints) -> Ints:
    """The same with a landlord by lot, and no bids to read."""
    return openings(hands, bottoms, np.zeros_like(bottoms), np.zeros_like(hands))
