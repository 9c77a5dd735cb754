"""Make random weights in the form that version 0.1 saved."""

import numpy as np

LAYERS = {
    "seat.0": (672, 384),
    "seat.1": (384, 384),
    "seat.2": (384, 384),
    "seat.leanings": (384, 77),
    "move.0": (176, 128),
    "move.context": (384, 128),
    "move.key": (128, 64),
    "move.query": (384, 64),
    "world.0": (256, 128),
    "world.context": (384, 128),
    "world.key": (128, 64),
    "world.query": (384, 64),
    "table.0": (352, 384),
    "table.1": (384, 384),
    "table.2": (384, 384),
    "table.out": (384, 2),
    "bid.0": (128, 128),
    "bid.1": (128, 128),
    "bid.2": (128, 128),
    "bid.out": (128, 8),
}


def released_arrays():
    rng, arrays = np.random.default_rng(0), {}
    for name, shape in LAYERS.items():
        arrays[f"{name}.weight"] = (rng.random(shape) / 4 - 1 / 8).astype(np.float16)
        arrays[f"{name}.bias"] = (rng.random(shape[1]) / 4 - 1 / 8).astype(np.float16)
    return arrays
