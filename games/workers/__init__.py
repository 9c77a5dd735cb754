"""Runs the bots in other processes, so that they never hold the server's event loop or GIL."""

from . import judgements
from .pool import WorkerError
from .process import release_memory
from .questions import (
    Answer,
    are_down,
    are_loading,
    choose,
    hints_for,
    loading_since,
    run,
    start,
    stop,
)

__all__ = [
    "Answer",
    "WorkerError",
    "are_down",
    "are_loading",
    "choose",
    "hints_for",
    "judgements",
    "loading_since",
    "release_memory",
    "run",
    "start",
    "stop",
]
