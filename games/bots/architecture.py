"""Define the five networks once, for ONNX Runtime in play and for torch in training.

Their layers are named as in weights files, by the prefixes in brackets.

- The policy (seat, move) scores each legal move from one seat's knowledge. Two heads on its tower
  are the belief prior: split logits (seat.leanings), and a score for each determinization (world).
- The rollout policy (mimic) is distilled from the policy, and is several times quicker.
- The critic (table) sees three hands, and gives the landlord's chance and expected stake.
- The bidder (bid) gives each bid's expected score and chance of winning.
- The doubler (double) gives the same for each factor.
"""

from abc import ABC, abstractmethod
from typing import Any, Generic, TypeVar

from .fast.jit import Ints

BID_UNIT = 4  # the bidder's scores are learnt in units of this many bases
ROLLOUT_TEMPERATURE = 2  # people and the search choose more widely than the policy

Array = TypeVar("Array", bound=Any)


class Blocks(ABC, Generic[Array]):
    """A backend supplies three operations, from which the towers and the rankers are built."""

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
        """Return a logit for each option, given the tower output of the seat that owns it."""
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
        """Return a logit for each option. `counts` says how many of them each seat has."""

    def move_logits(self, seats: Array, moves: Features, counts: Ints) -> Array:
        return self.rank("move", seats, moves, counts)

    def policy_logits(self, seat_features: Features, moves: Features, counts: Ints) -> Array:
        return self.move_logits(self.tower("seat", seat_features), moves, counts)

    def rollout_logits(self, seat_features: Features, moves: Features, counts: Ints) -> Array:
        return self.rank("mimic.move", self.tower("mimic.seat", seat_features), moves, counts)

    def determinization_logits(self, seats: Array, deals: Features, counts: Ints) -> Array:
        """Return the log of how much likelier each deal is than the split logits make it."""
        return self.rank("world", seats, deals, counts)

    def split_logits(self, seats: Array) -> Array:
        return self.linear("seat.leanings", seats)

    def evaluate(self, tables: Features) -> tuple[Array, Array]:
        """Return the logit of the landlord's winning, and its expected gain in `stake_units`."""
        out = self.linear("table.out", self.tower("table", tables))
        return out[:, 0], out[:, 1]

    def evaluate_bids(self, bids: Features) -> tuple[Array, Array]:
        """Return the logit of winning and the score, in `usual_stakes`, for bids 0 to 3."""
        out = self.linear("bid.out", self.tower("bid", bids))
        return out[:, :4], out[:, 4:] * BID_UNIT

    def evaluate_doubles(self, doubles: Features) -> tuple[Array, Array]:
        """Return the logit of winning for each of `FACTORS`, and the score before that factor.

        The score is for one peasant's share, in multipliers of a deal's `usual_stakes`.
        """
        out = self.linear("double.out", self.tower("double", doubles))
        return out[:, :3], out[:, 3:]
