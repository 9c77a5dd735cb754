"""The five networks, written once: play runs them on ONNX Runtime, and training on torch.

- The policy scores each legal move from one seat's knowledge, and guesses the hidden cards.
- The mimic is a small copy of the policy, quick enough to ask about everyone's earlier turns.
- The critic sees three hands, and gives the landlord's chance and expected stake.
- The bidder gives each bid's expected score and chance of winning.
- The doubler gives the same for each factor.
"""

from abc import ABC, abstractmethod
from typing import Any, Generic, TypeVar

from .fast.jit import Ints

BID_UNIT = 4  # the bidder's scores are learnt in units of this many bases
MIMIC_TEMPERATURE = 2  # people and the search choose more widely than the policy

Array = TypeVar("Array", bound=Any)


class Blocks(ABC, Generic[Array]):
    """What the networks are built of."""

    @abstractmethod
    def linear(self, layer: str, inputs: Array) -> Array: ...

    @abstractmethod
    def relu(self, inputs: Array) -> Array: ...

    @abstractmethod
    def take(self, inputs: Array, rows: Array) -> Array: ...

    def tower(self, name: str, features: Array) -> Array:
        hidden = self.relu(self.linear(f"{name}.0", features))
        for depth in (1, 2):
            hidden = hidden + self.relu(self.linear(f"{name}.{depth}", hidden))
        return hidden

    def ranker(self, name: str, seats: Array, options: Array, owners: Array) -> Array:
        """`seats` comes from a tower, which so runs once for all the options that a seat owns."""
        context = self.take(self.linear(f"{name}.context", seats), owners)
        query = self.take(self.linear(f"{name}.query", seats), owners)
        hidden = self.relu(self.linear(f"{name}.0", options) + context)
        logits: Array = (self.relu(self.linear(f"{name}.key", hidden)) * query).sum(1)
        return logits


Features = TypeVar("Features")


class Architecture(ABC, Generic[Features, Array]):
    @abstractmethod
    def linear(self, layer: str, inputs: Array) -> Array: ...

    @abstractmethod
    def tower(self, name: str, features: Features) -> Array: ...

    @abstractmethod
    def rank(self, name: str, seats: Array, options: Features, counts: Ints) -> Array:
        """A logit for each option. `counts` says how many of them each seat has."""

    def move_logits(self, seats: Array, moves: Features, counts: Ints) -> Array:
        return self.rank("move", seats, moves, counts)

    def mimic_logits(self, seat_features: Features, moves: Features, counts: Ints) -> Array:
        return self.rank("mimic.move", self.tower("mimic.seat", seat_features), moves, counts)

    def world_logits(self, seats: Array, worlds: Features, counts: Ints) -> Array:
        """How much likelier each sampled deal is than its leanings alone make it."""
        return self.rank("world", seats, worlds, counts)

    def leanings(self, seats: Array) -> Array:
        return self.linear("seat.leanings", seats)

    def appraise(self, tables: Features) -> tuple[Array, Array]:
        """The logit of the landlord's winning, and its expected gain in `stake_units`."""
        out = self.linear("table.out", self.tower("table", tables))
        return out[:, 0], out[:, 1]

    def appraise_bids(self, bids: Features) -> tuple[Array, Array]:
        """For bids 0 to 3: the logit of winning, and the expected score in `usual_stakes`."""
        out = self.linear("bid.out", self.tower("bid", bids))
        return out[:, :4], out[:, 4:] * BID_UNIT

    def appraise_doubles(self, doubles: Features) -> tuple[Array, Array]:
        """For each of `FACTORS`: the logit of winning, and the expected score before that factor.

        The score is for one peasant's share, in multipliers of a deal's `usual_stakes`.
        """
        out = self.linear("double.out", self.tower("double", doubles))
        return out[:, :3], out[:, 3:]
