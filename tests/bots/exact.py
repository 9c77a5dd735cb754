import numpy as np

from games.bots.architecture import Blocks
from games.bots.fast.features import ONE
from games.bots.network import Network


class ExactNetwork(Blocks, Network):
    """The networks in floats, without the rounding that play accepts for speed."""

    def linear(self, layer, inputs):
        if inputs.dtype == np.uint8:
            inputs = inputs / np.float32(ONE)
        return inputs @ self.weights[f"{layer}.weight"] + self.weights[f"{layer}.bias"]

    def relu(self, inputs):
        return np.maximum(inputs, 0)

    def take(self, inputs, rows):
        return inputs[rows]

    def rank(self, name, seats, options, counts):
        return self.ranker(name, seats, options, np.arange(len(counts)).repeat(counts))
