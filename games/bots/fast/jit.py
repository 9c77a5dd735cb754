"""Compile functions with numba, and name the array types that they take."""

from collections.abc import Callable
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from games.engine import cards, plays

Ints = NDArray[np.int64]
Bytes = NDArray[np.uint8]
Floats = NDArray[np.float32]
Function = TypeVar("Function", bound=Callable[..., object])

_SOURCES = [*sorted(Path(__file__).parent.glob("*.py")), Path(cards.__file__), Path(plays.__file__)]
_VERSION = sha256(b"".join(path.read_bytes() for path in _SOURCES)).hexdigest()[:12]


def jit(function: Function, signature: str | None = None) -> Function:
    # numba keeps compiled code under the function's name, and misses a change to whatever it uses
    # from another file. So the name carries the version of them all.
    function.__qualname__ = f"v{_VERSION}.{function.__qualname__}"
    # "contract" fuses a multiplication with its addition, and loosens nothing else.
    njit = partial(numba.njit, signature, nogil=True, error_model="numpy", fastmath={"contract"})
    try:
        return cast(Function, njit(cache=True)(function))
    except RuntimeError:  # there is no folder to write to, so each process compiles for itself
        return cast(Function, njit()(function))


def recursive_jit(signature: str) -> Callable[[Function], Function]:
    """Return `jit` for a function that calls itself, which is cached only with declared types."""
    return lambda function: jit(function, signature)
