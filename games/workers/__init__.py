"""The processes that bots run in, so that neither the event loop nor its lock ever waits."""

from . import judgements
from .pool import WorkerError
from .questions import Answer, are_down, are_loading, choose, run, start, stop

__all__ = [
    "Answer",
    "WorkerError",
    "are_down",
    "are_loading",
    "choose",
    "judgements",
    "run",
    "start",
    "stop",
]
