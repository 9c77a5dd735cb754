"""Measure what a seat's card play gained or lost against the policy's own, with luck left out."""

from random import Random

from games.engine.plays import Play
from games.engine.position import PlayPosition
from games.engine.state import State

from ..master import Master
from .chances import ChanceEstimator
from .rewinding import each_turn, position_of

DEALS, DEPTH = 32, 2


def points_by_turn(master: Master, end: State, seat: int) -> dict[int, float]:
    """Return the points of winning chance gained at each turn at which the seat had a choice."""
    return {
        len(state.turns): _points(master, position_of(state), made)
        for state, made in each_turn(end)
        if state.turn == seat and len(state.legal_plays()) > 1
    }


def _points(master: Master, position: PlayPosition, made: Play) -> float:
    reference = master.play(position, Random(0), effort=0)
    if made is reference:
        return 0.0
    chances = ChanceEstimator(master.network, position).estimates([made, reference], DEALS, DEPTH)
    return 100 * (chances[made] - chances[reference])
