"""The compiler's settings, and the array types that compiled functions take."""

from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
Function = TypeVar("Function", bound=Callable[..., object])

# numba misses a change to a function that another file calls, so each version gets its own cache.
_sources = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
vars(numba.config)["CACHE_DIR"] = str(user_cache_path("ddz") / sha256(_sources).hexdigest()[:16])


def jit(function: Function) -> Function:
    # "contract" fuses a multiplication with its addition, and loosens nothing else.
    compiler = numba.njit(cache=True, nogil=True, error_model="numpy", fastmath={"contract"})
    return cast(Function, compiler(function))


def recursive_jit(signature: str) -> Callable[[Function], Function]:
    """A function that calls itself can only be cached if its types are declared."""
    return cast(Callable[[Function], Function], numba.njit(signature, cache=True, nogil=True))
