"""What every bot is: a function of one seat's position and a random source."""

from abc import ABC, abstractmethod
from enum import StrEnum
from random import Random

from games.engine.cards import Cards, pick
from games.engine.plays import Play
from games.engine.position import BidPosition, PlayPosition, Position
from games.engine.state import Bid, Lay

FULL_EFFORT = 100  # per cent of the search's budget


class Level(StrEnum):
    NOVICE = "novice"
    REGULAR = "regular"
    MASTER = "master"


class Bot(ABC):
    def choose(self, position: Position, rng: Random, effort: int = FULL_EFFORT) -> int | Play:
        if isinstance(position, BidPosition):
            return self.bid(position)
        plays = position.legal_plays()
        return plays[0] if len(plays) == 1 else self.play(position, rng, effort)

    @abstractmethod
    def bid(self, position: BidPosition) -> int: ...

    @abstractmethod
    def play(self, position: PlayPosition, rng: Random, effort: int) -> Play: ...


def as_move(choice: int | Play, hand: Cards) -> Bid | Lay:
    return Lay(pick(hand, choice.ranks)) if isinstance(choice, Play) else Bid(choice)
