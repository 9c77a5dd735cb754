"""These are the moves that a seat can make."""

from dataclasses import dataclass
from typing import TypeAlias

from .cards import Cards, Ranks, parse_cards
from .judging import split_reading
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
    reading: Ranks = ""  # empty where the cards stand for themselves

    @classmethod
    def of(cls, cards: Cards, play: Play) -> "Lay":
        """Return the move that makes a play with these cards."""
        return cls(cards, "" if play.ranks == play.spent else play.ranks)

    @classmethod
    def parse(cls, notation: str) -> "Lay":
        cards, reading = split_reading(notation)
        return cls(parse_cards(cards), reading)

    @property
    def notation(self) -> str:
        """Return the cards, and any reading after them, as in `4s 5d 6d 7c 7h=45678`."""
        return " ".join(self.cards) + (f"={self.reading}" if self.reading else "")


@dataclass(frozen=True, slots=True)
class Leave:
    pass


@dataclass(frozen=True, slots=True)
class TakeBack:
    kept: int  # how many turns stand


Move: TypeAlias = Bid | Double | Lay | Leave | TakeBack
# What a bot decides. It thinks in ranks, so its play has no suits yet.
Choice: TypeAlias = Bid | Double | Play


def notation_of(choice: Choice) -> str:
    """Return a bid or a factor as its number, and a play as its ranks with any reading."""
    match choice:
        case Bid(number) | Double(number):
            return str(number)
        case Play():
            return choice.notation
