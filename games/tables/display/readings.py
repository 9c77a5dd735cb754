"""Offers the choice among a selection's readings, where wilds give it several."""

from typing import NamedTuple

from games.engine.cards import Cards, Ranks, ranks_of
from games.engine.errors import IllegalMoveError, Reason
from games.engine.judging import playable_readings
from games.engine.plays import PLAYS, Kind, Play
from games.engine.view import View

from .names import reading_name
from .parts import Part, part
from .wording import Faces, as_laid

READINGS_A_PAGE = 8  # so that each has a number key
FEW = 4  # readings, which are all shown at once
SHORT = 8  # cards: on a phone, two such plays fit side by side


class Option(NamedTuple):
    reading: Ranks
    name: str
    faces: Faces
    is_hinted: bool


def readings_of(view: View, cards: Cards) -> list[Play]:
    """Return the plays that these cards make: on the seat's turn, only those that it may make.

    Raise IllegalMoveError if there are none.
    """
    if view.wild and len(set(cards) & set(view.hand)) < len(cards):
        raise IllegalMoveError(Reason.NOT_HELD, seat=view.seat, card=" ".join(cards))
    to_beat = view.to_beat if view.turn == view.seat else None
    return playable_readings(ranks_of(cards), to_beat, view.wild)


def chooser(view: View, cards: Cards, plays: list[Play], ply: int = 0, hint: Ranks = "") -> Part:
    """Draw readings in pages. The first has any bomb, the highest of each kind, and the hint.

    `plays` are in the order of `readings_of`, and `hint` is the reading that 提示 meant.
    """
    hinted, highest = PLAYS.get(hint), dict[Kind, Play]()
    first: list[Option] = []
    rest: list[Option] = []
    for play in plays:
        is_hinted = hinted is not None and (play.kind, play.body) == (hinted.kind, hinted.body)
        faces = as_laid(cards, play, view.wild)
        option = Option(play.ranks, reading_name(play, view.wild), faces, is_hinted)
        is_highest = highest.setdefault(play.kind, play) is play
        (first if is_highest or is_hinted or len(plays) <= FEW else rest).append(option)
    later = [rest[at : at + READINGS_A_PAGE] for at in range(0, len(rest), READINGS_A_PAGE)]
    pages = tuple(map(tuple, [first, *later]))
    return part("readings", pages=pages, cards=" ".join(cards), ply=ply, is_long=len(cards) > SHORT)
