"""What runs inside a worker process."""

import os
import signal
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

from games.bots.levels import warm_up

_ready_at = 0.0


class Reply(NamedTuple):
    value: Any = None
    failure: str = ""  # a traceback, as text: not every exception survives pickling


def work(pipe: Connection, niceness: int) -> None:
    """Loads the bots, then answers each batch of calls one by one, until the server is gone."""
    global _ready_at
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle
    if hasattr(os, "nice"):
        os.nice(niceness)
    with suppress(EOFError, OSError):
        loaded = _attempt(warm_up)
        _ready_at = time.monotonic()
        pipe.send(loaded)
        while True:
            for call in pipe.recv():
                pipe.send(_attempt(call))


def seconds_queued(asked_at: float) -> float:
    """The wait for a new worker doesn't count, as it is no sign of load."""
    return time.monotonic() - max(asked_at, _ready_at)


def _attempt(call: Callable[[], Any]) -> Reply:
    try:
        return Reply(call())
    except Exception:
        return Reply(failure=traceback.format_exc())
