"""The coach's results are plain values, so a process can hold them without loading the search."""

from typing import NamedTuple

from games.engine.cards import Cards
from games.engine.plays import Play

from .reasons import Reason


class Analysis(NamedTuple):
    advice: Play
    chances: dict[Play, float]  # as a player is shown them, the advice first
    reasons: dict[Play, Reason]  # why the advice is better than each play that it clearly beats


class Verdict(NamedTuple):
    advice: str  # a bid, a factor, or a play's notation
    chance: float
    advised_chance: float
    is_mistake: bool
    # The best few and the one made, the advice first. Each has what it is judged by: a play its
    # chance, and a bid or a factor its expected score.
    options: list[tuple[str, float]]
    # For a play: why the advice is better than the one made, or else why that beats `tempting`.
    reason: Reason | None = None
    is_praised: bool = False
    tempting: str = ""  # the obvious play that a praised one avoided


class Line(NamedTuple):
    hands: tuple[Cards, ...]  # the true ones, unless the idea shows only in another deal
    plays: list[str]  # in `Play.notation`, to the end of the game


class Hindsight(NamedTuple):
    chances: list[float]  # the seat's, before each turn
    points: list[tuple[int, float]]  # each turn at which it had a choice, and what that gained
    lost_from: int | None  # the turn from which perfect play could no longer win
    was_winnable: bool  # just before that turn. If not, the solver could look no further back.
