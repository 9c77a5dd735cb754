"""Run the networks for play, and turn their outputs into chances, scores and utility."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .architecture import Architecture
from .fast.jit import Bytes, Floats, Ints
from .graph import Graph, Program, Value
from .weights import Weights

FACTORS = np.array([1, 2, 4])  # in the order of the doubler's outputs
# Peasants who search make more of an open hand than does the policy, which the doubler has learnt
# against. So an open hand's logit of winning is lowered by this, and its score to match.
OPEN_HAND_PENALTY = 1.0
WIN_OVER_LOSS = 3.2  # about how far apart the scores of a win and a loss are


class Network(Architecture[Bytes, Floats]):
    def __init__(self, weights: Weights) -> None:
        self.weights, self.calibration = weights.arrays, weights.calibration
        self._programs: dict[str, Program] = {}

    def linear(self, layer: str, inputs: Floats) -> Floats:
        return self._run(Graph.linear, layer, inputs)

    def tower(self, name: str, features: Bytes) -> Floats:
        return self._run(Graph.tower, name, features)

    def rank(self, name: str, seats: Floats, options: Bytes, counts: Ints) -> Floats:
        return self._run(Graph.ranker, name, seats, options, np.arange(len(counts)).repeat(counts))

    def _run(self, block: Callable[..., Value], name: str, *inputs: NDArray[Any]) -> Floats:
        if name not in self._programs:
            graph = Graph(self.weights)
            self._programs[name] = graph.compile(block(graph, name, *map(graph.input, inputs)))
        return self._programs[name](inputs)


def sigmoid(logits: Floats) -> Floats:
    return (0.5 + 0.5 * np.tanh(logits / 2)).astype(np.float32)


def log_softmax(logits: Floats, counts: Ints) -> Floats:
    starts = np.cumsum(counts) - counts
    shifted = logits - np.repeat(np.maximum.reduceat(logits, starts), counts)
    logs: Floats = shifted - np.repeat(np.log(np.add.reduceat(np.exp(shifted), starts)), counts)
    return logs


def factor_prospects(logits: Floats, scores: Floats) -> tuple[Floats, Floats]:
    """Return the chance and the whole score for each of `FACTORS`, from the doubler's outputs."""
    chances = sigmoid(logits)
    chances[:, :2] = chances[:, :2].mean(1, keepdims=True)  # only an open hand changes the chance
    lost = np.zeros_like(chances)
    lost[:, 2] = chances[:, 2] - sigmoid(logits[:, 2] - OPEN_HAND_PENALTY)
    return chances - lost, (FACTORS * (scores - WIN_OVER_LOSS * lost)).astype(np.float32)


def usual_stakes(clumped: Ints, doubling: Ints | int, wild: Ints) -> Floats:
    """Return about how many times the plain game's stakes are won and lost under these rules."""
    return np.asarray(12.0**clumped * 3.0**doubling * 3.0**wild, np.float32)


def utility(chance: Floats, stake: Floats) -> Floats:
    """Return what the bots maximise: mostly the win, and enough of the score to value a bomb."""
    value: Floats = 0.7 * (2 * chance - 1) + 0.3 * stake
    return value
