"""Every bot is a function of one seat's position and a random source."""

from abc import ABC, abstractmethod
from enum import StrEnum
from pathlib import Path
from random import Random, SystemRandom

from games.engine.moves import Bid, Choice, Double, Lay
from games.engine.plays import Play
from games.engine.position import BidPosition, DoublePosition, PlayPosition, Position
from games.engine.view import View

WEIGHTS = Path(__file__).with_name("weights.npz")  # those that ship
FULL_EFFORT = 100  # per cent of the search's budget
UNPREDICTABLE = SystemRandom()


class Level(StrEnum):
    NOVICE = "novice"
    REGULAR = "regular"
    MASTER = "master"


class Bot(ABC):
    def choose(self, position: Position, rng: Random, effort: int = FULL_EFFORT) -> Choice:
        match position:
            case BidPosition():
                return Bid(self.bid(position))
            case DoublePosition():
                return Double(self.double(position))
            case PlayPosition():
                plays = position.legal_plays()
                return plays[0] if len(plays) == 1 else self.play(position, rng, effort)

    @abstractmethod
    def bid(self, position: BidPosition) -> int: ...

    @abstractmethod
    def double(self, position: DoublePosition) -> int: ...

    @abstractmethod
    def play(self, position: PlayPosition, rng: Random, effort: int) -> Play: ...


def as_move(choice: Choice, view: View, rng: Random = UNPREDICTABLE) -> Bid | Double | Lay:
    """Return a choice as a move for the engine. `rng` picks the suits of a play."""
    match choice:
        case Bid() | Double():
            return choice
        case Play():
            return Lay.of(view.cards_for(choice.spent, rng), choice)
