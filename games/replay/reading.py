"""Shows what each other seat probably holds (读牌), and in a replay what it did hold."""

from collections.abc import Mapping, Sequence
from math import comb
from typing import NamedTuple

from django.http import HttpRequest

from ddzsite.common.limits import Limit, client_address
from games.coach.reviews import answer
from games.engine.cards import DECK_RANKS, HAND_SIZE, RANKS, Cards, Ranks, ranks_of, without
from games.engine.position import BidPosition, DoublePosition, PlayPosition, Position
from games.workers import judgements

READINGS = Limit("readings by address", 3000, 10)  # a replay asks for one at each step


class Cell(NamedTuple):
    rank: str
    percent: int
    held: int | None  # how many the seat really had, if that is known

    @property
    def tenth(self) -> int:
        return round(self.percent / 10)


class Reading(NamedTuple):
    name: str
    cells: list[Cell]  # from the highest unseen rank down


def read(
    request: HttpRequest,
    position: Position,
    names: Sequence[str],
    hands: Sequence[Cards] | None = None,
) -> list[Reading]:
    """Return a reading of each other seat, the next first. The true `hands` only go beside it."""
    others = [(position.seat + offset) % 3 for offset in (1, 2)]
    if isinstance(position, BidPosition):
        holds = dict.fromkeys(others, _by_the_shuffle(position.hand))
    else:
        READINGS.spend(asker := client_address(request))
        holds = answer(judgements.holds(as_play_position(position), asker))
    truths = list(map(ranks_of, hands)) if hands else [None] * 3
    return [Reading(names[seat], _cells(holds[seat], truths[seat])) for seat in others]


def as_play_position(position: DoublePosition | PlayPosition) -> PlayPosition:
    """Return the position itself or, during the doubling, the first lead that will follow it."""
    return position.opening if isinstance(position, DoublePosition) else position


def _by_the_shuffle(hand: Ranks) -> dict[str, float]:
    """Return the chances from counting cards alone, which is all there is before a landlord."""
    unseen = without(DECK_RANKS, hand)
    deals = comb(len(unseen), HAND_SIZE)
    return {rank: 1 - comb(len(unseen) - unseen.count(rank), HAND_SIZE) / deals for rank in unseen}


def _cells(chances: Mapping[str, float], hand: Ranks | None) -> list[Cell]:
    return [
        Cell(rank, round(100 * chances[rank]), None if hand is None else hand.count(rank))
        for rank in reversed(RANKS)
        if rank in chances
    ]
