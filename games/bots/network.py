"""The five networks, written once: play runs them on NumPy, and training on torch.

- The policy scores each legal move from one seat's knowledge, and guesses the hidden cards.
- The mimic is a small copy of the policy, quick enough to ask about everyone's earlier turns.
- The critic sees three hands, and gives the landlord's chance and expected stake.
- The bidder gives each bid's expected score and chance of winning.
- The doubler gives the same for each factor.
"""

from abc import ABC, abstractmethod
from typing import Any, Generic, TypeVar

import numpy as np

from .fast.jit import Floats, Ints
from .fast.sparse import affine
from .weights import Weights

BID_UNIT = 4  # the bidder's scores are learnt in units of this many bases
FACTORS = np.array([1, 2, 4])  # in the order of the doubler's outputs
# Peasants who look ahead make more of an open hand than the policy does, which the doubler has
# learnt against. So its logit of winning is lowered by this, and its score to match.
EXPOSURE = 1.0
WIN_OVER_LOSS = 3.2  # about how far apart their scores are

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

    def mimic_logits(self, seat_features: Array, moves: Array, counts: Ints) -> Array:
        return self._rank("mimic.move", self.tower("mimic.seat", seat_features), moves, counts)

    def world_logits(self, seats: Array, worlds: Array, counts: Ints) -> Array:
        """How much likelier each sampled deal is than its leanings alone make it."""
        return self._rank("world", seats, worlds, counts)

    def _rank(self, name: str, seats: Array, options: Array, counts: Ints) -> Array:
        """`seats` comes from a tower, which so runs once for all of a seat's options."""
        context = self.repeat(self.linear(f"{name}.context", seats), counts)
        query = self.repeat(self.linear(f"{name}.query", seats), counts)
        hidden = self.relu(self.linear(f"{name}.0", options) + context)
        logits: Array = (self.relu(self.linear(f"{name}.key", hidden)) * query).sum(1)
        return logits

    def leanings(self, seats: Array) -> Array:
        return self.linear("seat.leanings", seats)

    def appraise(self, tables: Array) -> tuple[Array, Array]:
        """The logit of the landlord's winning, and its expected gain in `stake_units`."""
        out = self.linear("table.out", self.tower("table", tables))
        return out[:, 0], out[:, 1]

    def appraise_bids(self, bids: Array) -> tuple[Array, Array]:
        """For bids 0 to 3: the logit of winning, and the expected score in `usual_stakes`."""
        out = self.linear("bid.out", self.tower("bid", bids))
        return out[:, :4], out[:, 4:] * BID_UNIT

    def appraise_doubles(self, doubles: Array) -> tuple[Array, Array]:
        """For each of `FACTORS`: the logit of winning, and the expected score before that factor.

        The score is for one peasant's share, in multipliers of a deal's `usual_stakes`.
        """
        out = self.linear("double.out", self.tower("double", doubles))
        return out[:, :3], out[:, 3:]


class Network(Architecture[Floats]):
    def __init__(self, weights: Weights) -> None:
        self.weights, self.calibration = weights.arrays, weights.calibration
        self.has_doubler = bool(self.weights["double.out.weight"].any())
        self.has_mimic = bool(self.weights["mimic.move.query.weight"].any())

    def linear(self, layer: str, inputs: Floats) -> Floats:
        return affine(inputs, self.weights[f"{layer}.weight"], self.weights[f"{layer}.bias"])

    def relu(self, inputs: Floats) -> Floats:
        return np.maximum(inputs, 0, out=inputs)

    def repeat(self, inputs: Floats, counts: Ints) -> Floats:
        return np.repeat(inputs, counts, axis=0)


def sigmoid(logits: Floats) -> Floats:
    return (0.5 + 0.5 * np.tanh(logits / 2)).astype(np.float32)


def log_softmax(logits: Floats, counts: Ints) -> Floats:
    starts = np.cumsum(counts) - counts
    shifted = logits - np.repeat(np.maximum.reduceat(logits, starts), counts)
    logs: Floats = shifted - np.repeat(np.log(np.add.reduceat(np.exp(shifted), starts)), counts)
    return logs


def factor_prospects(logits: Floats, scores: Floats) -> tuple[Floats, Floats]:
    """From the doubler's outputs: the chance and the whole expected score for each of `FACTORS`."""
    chances = sigmoid(logits)
    chances[:, :2] = chances[:, :2].mean(1, keepdims=True)  # only an open hand changes the chance
    lost = np.zeros_like(chances)
    lost[:, 2] = chances[:, 2] - sigmoid(logits[:, 2] - EXPOSURE)
    return chances - lost, (FACTORS * (scores - WIN_OVER_LOSS * lost)).astype(np.float32)


def usual_stakes(clumped: Ints, doubling: Ints) -> Floats:
    """About how many times as much is won and lost under the house rules as in the plain game."""
    return (12.0**clumped * 3.0**doubling).astype(np.float32)


def utility(chance: Floats, stake: Floats) -> Floats:
    """What the bots play for: mostly the score, with a little extra for the win itself."""
    worth: Floats = 0.4 * (2 * chance - 1) + 0.6 * stake
    return worth
