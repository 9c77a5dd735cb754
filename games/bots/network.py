"""The three networks, written once: play runs them on NumPy, and training on torch.

- The policy scores each legal move from one seat's knowledge, and guesses the hidden cards.
- The critic sees three hands, and gives the landlord's chance and expected stake.
- The bidder gives each bid's expected score and chance of winning.
"""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.lib.npyio import NpzFile

from .fast.beliefs import LEANINGS
from .fast.features import (
    BID_FEATURES,
    MOVE_FEATURES,
    SEAT_FEATURES,
    TABLE_FEATURES,
    WORLD_FEATURES,
)
from .fast.jit import Floats, Ints
from .fast.sparse import affine

WIDE, NARROW, KEY = 384, 128, 64
LAYERS = {
    "seat.0": (SEAT_FEATURES, WIDE),
    "seat.1": (WIDE, WIDE),
    "seat.2": (WIDE, WIDE),
    "seat.leanings": (WIDE, LEANINGS),
    "move.0": (MOVE_FEATURES, NARROW),
    "move.context": (WIDE, NARROW),
    "move.key": (NARROW, KEY),
    "move.query": (WIDE, KEY),
    "world.0": (WORLD_FEATURES, NARROW),
    "world.context": (WIDE, NARROW),
    "world.key": (NARROW, KEY),
    "world.query": (WIDE, KEY),
    "table.0": (TABLE_FEATURES, WIDE),
    "table.1": (WIDE, WIDE),
    "table.2": (WIDE, WIDE),
    "table.out": (WIDE, 2),
    "bid.0": (BID_FEATURES, NARROW),
    "bid.1": (NARROW, NARROW),
    "bid.2": (NARROW, NARROW),
    "bid.out": (NARROW, 8),
}
BID_UNIT = 4  # the bidder's scores are learnt in units of this many bases

Array = TypeVar("Array", bound=Any)


class Architecture(ABC, Generic[Array]):
    @abstractmethod
    def linear(self, layer: str, inputs: Array) -> Array: ...

    @abstractmethod
    def relu(self, inputs: Array) -> Array: ...

    @abstractmethod
    def repeat(self, inputs: Array, counts: Ints) -> Array: ...

    def tower(self, name: str, inputs: Array) -> Array:
        hidden = self.relu(self.linear(f"{name}.0", inputs))
        for depth in (1, 2):
            hidden = hidden + self.relu(self.linear(f"{name}.{depth}", hidden))
        return hidden

    def move_logits(self, seats: Array, moves: Array, counts: Ints) -> Array:
        return self._rank("move", seats, moves, counts)

    def world_logits(self, seats: Array, worlds: Array, counts: Ints) -> Array:
        """How much likelier each sampled deal is than its leanings alone make it."""
        return self._rank("world", seats, worlds, counts)

    def _rank(self, name: str, seats: Array, options: Array, counts: Ints) -> Array:
        """`seats` comes from the "seat" tower, which so runs once for all of a seat's options."""
        context = self.repeat(self.linear(f"{name}.context", seats), counts)
        query = self.repeat(self.linear(f"{name}.query", seats), counts)
        hidden = self.relu(self.linear(f"{name}.0", options) + context)
        logits: Array = (self.relu(self.linear(f"{name}.key", hidden)) * query).sum(1)
        return logits

    def leanings(self, seats: Array) -> Array:
        return self.linear("seat.leanings", seats)

    def appraise(self, tables: Array) -> tuple[Array, Array]:
        """The logit of the landlord's winning, and its expected gain in present stakes."""
        out = self.linear("table.out", self.tower("table", tables))
        return out[:, 0], out[:, 1]

    def appraise_bids(self, bids: Array) -> tuple[Array, Array]:
        """For bids 0 to 3: the logit of winning, and the expected score in bases."""
        out = self.linear("bid.out", self.tower("bid", bids))
        return out[:, :4], out[:, 4:] * BID_UNIT


class Network(Architecture[Floats]):
    def __init__(self, path: Path) -> None:
        shapes: dict[str, tuple[int, ...]] = {f"{name}.weight": LAYERS[name] for name in LAYERS}
        shapes |= {f"{name}.bias": LAYERS[name][1:] for name in LAYERS}
        with path.open("rb") as file, NpzFile(file) as saved:
            self.weights = {name: saved[name].astype(np.float32) for name in shapes}
        # Compiled code checks no bounds.
        if {name: weight.shape for name, weight in self.weights.items()} != shapes:
            raise ValueError("they are for networks of another size")

    def linear(self, layer: str, inputs: Floats) -> Floats:
        return affine(inputs, self.weights[f"{layer}.weight"], self.weights[f"{layer}.bias"])

    def relu(self, inputs: Floats) -> Floats:
        return np.maximum(inputs, 0, out=inputs)

    def repeat(self, inputs: Floats, counts: Ints) -> Floats:
        return np.repeat(inputs, counts, axis=0)


def sigmoid(logits: Floats) -> Floats:
    return (0.5 + 0.5 * np.tanh(logits / 2)).astype(np.float32)


def utility(chance: Floats, stake: Floats) -> Floats:
    """What the bots play for: mostly the score, with a little extra for the win itself."""
    worth: Floats = 0.4 * (2 * chance - 1) + 0.6 * stake
    return worth
