"""Limit the work that one question to the solver may take."""

from typing import NamedTuple


class Limit(NamedTuple):
    nodes: int
    seconds: float  # of CPU, for a slow machine. A busy one must not make a position too hard.


FULL = Limit(nodes=6_000_000, seconds=3.5)
QUICK = Limit(nodes=60_000, seconds=1)  # no more work than one of `master`'s choices


class TooHardError(Exception):
    def __init__(self) -> None:
        super().__init__("the position is past the solver's limit of work")
