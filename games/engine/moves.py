"""These are the moves that a seat can make."""

from dataclasses import dataclass
from typing import TypeAlias

from .cards import Cards
from .plays import Play


@dataclass(frozen=True, slots=True)
class Bid:
    value: int


@dataclass(frozen=True, slots=True)
class Double:
    factor: int


@dataclass(frozen=True, slots=True)
class Lay:
    cards: Cards = ()  # none is a pass


@dataclass(frozen=True, slots=True)
class Leave:
    pass


@dataclass(frozen=True, slots=True)
class TakeBack:
    kept: int  # how many turns stand


Move: TypeAlias = Bid | Double | Lay | Leave | TakeBack
# What a bot decides. It thinks in ranks, so its play has no suits yet.
Choice: TypeAlias = Bid | Double | Play
