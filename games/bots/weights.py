"""Read and write a weights file, which holds the networks and a description (docs/bots.md)."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Self
from zipfile import BadZipFile

import numpy as np
from numpy.lib.npyio import NpzFile
from numpy.typing import NDArray

from games.engine.errors import MalformedError

from .bot import WEIGHTS
from .fast import features
from .fast.beliefs import SPLIT_LOGITS, WILD_LOGITS
from .fast.jit import Floats

Shapes = dict[str, tuple[int, ...]]
_STEPS = ".steps"  # an array that has such a partner is stored as whole numbers of those
_ADDED_NETWORKS = {"double.": 2, "mimic.": 3}  # and the version of the features that brought each
# How many inputs the first layers had before each of these versions.
OLDER_INPUTS = {
    4: {
        "seat.0": features.WILD_SEAT,
        "move.0": features.WILD_MOVE,
        "world.0": features.WILD_DEAL,
        "table.0": features.WILD_TABLE,
        "double.0": features.WILD_DOUBLE,
        "mimic.seat.0": features.WILD_SEAT,
        "mimic.move.0": features.WILD_MOVE,
    },
    2: {
        "seat.0": features.PLAIN_SEAT,
        "move.0": features.PLAIN_MOVE,
        "table.0": features.PLAIN_TABLE,
        "bid.0": features.PLAIN_BID,
    },
}


class Sizes(NamedTuple):
    """These are the widths of the layers. "mimic" is the rollout policy's name in a file."""

    wide: int = 384
    narrow: int = 128
    key: int = 64
    mimic: int = 96  # the same three for the rollout policy
    mimic_narrow: int = 32
    mimic_key: int = 16


class Calibration(NamedTuple):
    """The coach raises the critic's odds of winning to `sharpness`, times a role's factor."""

    landlord: float = 0.77
    peasant: float = 0.85
    clumped_landlord: float = 1.0
    clumped_peasant: float = 1.0
    sharpness: float = 1.0
    wild_landlord: float = 1.0
    wild_peasant: float = 1.0
    gap_exponent: float = 1.0  # narrows the gap between a play and the advice


def layers(sizes: Sizes) -> dict[str, tuple[int, int]]:
    """Return each layer's numbers of inputs and outputs."""
    wide, narrow, key, *rollout = sizes
    return {
        **_tower("seat", features.SEAT_FEATURES, wide),
        "seat.leanings": (wide, SPLIT_LOGITS),
        **_ranker("move", features.MOVE_FEATURES, wide, narrow, key),
        **_ranker("world", features.DEAL_FEATURES, wide, narrow, key),
        **_tower("table", features.TABLE_FEATURES, wide),
        "table.out": (wide, 2),
        **_tower("bid", features.BID_FEATURES, narrow),
        "bid.out": (narrow, 8),
        **_tower("double", features.DOUBLE_FEATURES, narrow),
        "double.out": (narrow, 6),
        **_tower("mimic.seat", features.SEAT_FEATURES, sizes.mimic),
        **_ranker("mimic.move", features.MOVE_FEATURES, *rollout),
    }


def _tower(name: str, inputs: int, width: int) -> dict[str, tuple[int, int]]:
    return {f"{name}.{layer}": (width if layer else inputs, width) for layer in range(3)}


def _ranker(name: str, inputs: int, wide: int, narrow: int, key: int) -> dict[str, tuple[int, int]]:
    return {
        f"{name}.0": (inputs, narrow),
        f"{name}.context": (wide, narrow),
        f"{name}.key": (narrow, key),
        f"{name}.query": (wide, key),
    }


def _shapes(sizes: Sizes, version: int) -> Shapes:
    """Return the shape of each array in a file of this version of the features."""
    known = layers(sizes)
    if version < 4:
        known["seat.leanings"] = sizes.wide, WILD_LOGITS
    for before, inputs in OLDER_INPUTS.items():
        if version < before:
            known |= {name: (count, known[name][1]) for name, count in inputs.items()}
    for network, since in _ADDED_NETWORKS.items():
        if version < since:
            known = {name: shape for name, shape in known.items() if not name.startswith(network)}
    shapes: Shapes = {f"{name}.weight": shape for name, shape in known.items()}
    return shapes | {f"{name}.bias": shape[1:] for name, shape in known.items()}


@dataclass(frozen=True)
class Weights:
    arrays: dict[str, Floats]
    sizes: Sizes = field(default_factory=Sizes)
    calibration: Calibration = field(default_factory=Calibration)

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            with path.open("rb") as file, NpzFile(file) as saved:
                # A file without a note is of the first version, which had the default sizes.
                about = json.loads(str(saved.get("about", '{"features": 1}')))
                arrays = {
                    name: saved[name] * saved.get(f"{name}{_STEPS}", 1)
                    for name in saved
                    if name != "about" and not name.endswith(_STEPS)
                }
            sizes = Sizes(**about.get("sizes", {}))
            calibration = Calibration(**about.get("calibration", {}))
            return cls(upgraded(arrays, sizes, about["features"]), sizes, calibration)
        except (OSError, BadZipFile, KeyError, TypeError, ValueError) as error:
            raise MalformedError(f"{path} holds no weights that can be used: {error}") from None

    def write(self, path: Path) -> None:
        about = {
            "features": features.FEATURES_VERSION,
            "sizes": self.sizes._asdict(),
            "calibration": self.calibration._asdict(),
        }
        stored: dict[str, Any] = dict(self.arrays)
        for layer in layers(self.sizes):
            name = f"{layer}.weight"
            stored[name], stored[f"{name}{_STEPS}"] = quantised(self.arrays[name])
        np.savez_compressed(path, allow_pickle=False, about=json.dumps(about), **stored)


def upgraded(arrays: dict[str, Floats], sizes: Sizes, version: int) -> dict[str, Floats]:
    """Return the arrays padded with zeros for newer inputs, and with any network that they lack.

    Such a network is taken from the shipped weights.
    """
    if version > features.FEATURES_VERSION:
        raise ValueError("they were trained by a later version of this program")
    # Compiled code checks no bounds.
    if {name: array.shape for name, array in arrays.items()} != _shapes(sizes, version):
        raise ValueError("they are for networks of another size")
    shapes = _shapes(sizes, features.FEATURES_VERSION)
    padded = {name: np.zeros(shape, np.float32) for name, shape in shapes.items()}
    for name, array in arrays.items():
        padded[name][tuple(map(slice, array.shape))] = array
    for network in _ADDED_NETWORKS:
        names = [name for name in shapes if name.startswith(network)]
        # A file that was written from an older one may hold the network as zeros.
        if not any(padded[name].any() for name in names):
            shipped = Weights.read(WEIGHTS).arrays
            if any(shipped[name].shape != shapes[name] for name in names):
                raise ValueError("they lack a network, and the shipped one is of another size")
            padded |= {name: shipped[name] for name in names}
    return padded


def quantised(matrix: Floats) -> tuple[NDArray[np.int8], Floats]:
    """Return a layer's weights as whole numbers of steps, and the step for each of its outputs."""
    steps = np.maximum(np.abs(matrix).max(0), 1e-12) / 127
    return np.rint(matrix / steps).astype(np.int8), steps
