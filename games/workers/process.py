"""Starts a worker process, and runs inside it.

On Linux, a fork server loads the bots once and each worker is forked from it. The workers then
share that memory, and a new one is ready at once. Elsewhere the libraries aren't safe to fork, or
there is no fork, so each worker loads for itself.
"""

import ctypes
import multiprocessing
import os
import signal
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from multiprocessing import forkserver
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from threading import Lock
from typing import Any, NamedTuple

import psutil

from games.bots.hints import hints
from games.bots.levels import warm_up
from games.engine.cards import DECK_RANKS
from games.engine.position import PlayPosition

_starting = Lock()
_ready_at = 0.0


class Reply(NamedTuple):
    value: Any = None
    failure: str = ""  # a traceback, as text: not every exception survives pickling


def start_process(pipe: Connection, niceness: int) -> BaseProcess:
    """Start a worker that answers on `pipe`. This blocks while the fork server loads."""
    context: Any = multiprocessing.get_context("forkserver" if sys.platform == "linux" else "spawn")
    if sys.platform == "linux":
        _start_fork_server()
    process: BaseProcess = context.Process(target=_work, args=(pipe, niceness), daemon=True)
    process.start()
    return process


def _start_fork_server() -> None:
    """Start it unless it runs, with our import path. Its own would be the working directory."""
    import_path = {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONSAFEPATH": "1"}
    with _starting:
        before = {name: os.environ[name] for name in import_path if name in os.environ}
        os.environ.update(import_path)
        try:
            forkserver.set_forkserver_preload(["games.workers.preload"])
            forkserver.ensure_running()
        finally:
            for name in import_path:
                del os.environ[name]
            os.environ.update(before)


def find_fork_server(parent: psutil.Process) -> psutil.Process | None:
    for child in parent.children():
        with suppress(psutil.Error):  # it has just ended
            if "multiprocessing.forkserver" in " ".join(child.cmdline()):
                return child
    return None


@cache
def load() -> Reply:
    """Load and compile the bots, once for a process and for all that are forked from it."""
    return _attempt(_load_bots)


def _load_bots() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # a process with threads is unsafe to fork
    warm_up()
    hand = DECK_RANKS[::2][:20]
    hints(PlayPosition(0, hand, 0, hand[:3]))


def _work(pipe: Connection, niceness: int) -> None:
    """Load the bots, then answer each batch of calls one by one, until the server is gone."""
    global _ready_at
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle
    if hasattr(os, "nice"):
        os.nice(niceness)
    with suppress(EOFError, OSError):
        loaded = load()
        _ready_at = time.monotonic()
        pipe.send(loaded)
        while True:
            for call in pipe.recv():
                pipe.send(_attempt(call))


def release_memory() -> None:
    """Give freed memory back to the system, which glibc otherwise keeps for the process."""
    if sys.platform == "linux":
        ctypes.CDLL(None).malloc_trim(0)


def seconds_queued(asked_at: float) -> float:
    """Return how long a job has waited for this worker, not counting the time it took to load."""
    return time.monotonic() - max(asked_at, _ready_at)


def _attempt(call: Callable[[], Any]) -> Reply:
    try:
        return Reply(call())
    except Exception:
        return Reply(failure=traceback.format_exc())
