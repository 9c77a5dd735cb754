"""Look back at a finished game: what each choice gained, and how it stood with all hands open."""

from random import Random

import numpy as np

from games.engine.cards import pack, ranks_of
from games.engine.plays import Play
from games.engine.position import PlayPosition
from games.engine.state import State

from ..fast.jit import Ints
from ..fast.rows import HAND
from ..fast.solver import UNSOLVED, solve
from ..master import Master
from ..positions import row_of
from ..search import evaluate
from .chances import ChanceEstimator
from .results import Hindsight
from .rewinding import each_turn, position_of

NODES = 500_000  # the solver's, for a whole game
DEALS, DEPTH = 32, 2  # the determinizations and the rollouts that a play's points come from


def look_back(master: Master, end: State, seat: int) -> Hindsight:
    if not end.turns:
        return Hindsight([], [], None, False)
    rows = np.array([open_row(state) for state, _ in each_turn(end)])
    is_landlord = seat == end.landlord
    lost_from, was_winnable = None, False
    if end.forfeit is None and (end.turns[-1].seat == end.landlord) != is_landlord:
        lost_from, was_winnable = _lost_from(rows, is_landlord)
    chances = evaluate(master.network, rows)[0]
    return Hindsight(
        [round(chance, 2) for chance in (chances if is_landlord else 1 - chances).tolist()],
        list(points_by_turn(master, end, seat).items()),
        lost_from,
        was_winnable,
    )


def open_row(state: State) -> Ints:
    """Return the game as a row that holds the true hands."""
    position = position_of(state)
    row = row_of(position)
    for offset in range(3):
        row[HAND + offset] = pack(ranks_of(state.hands[(position.landlord + offset) % 3]))
    return row


def _lost_from(rows: Ints, is_landlord: bool) -> tuple[int, bool]:
    """Return `lost_from` and `was_winnable`, by solving backwards for as long as the nodes last."""
    for back, landlord_wins in enumerate(solve(rows[::-1].copy(), NODES).tolist()):
        if landlord_wins in (UNSOLVED, is_landlord):
            return len(rows) - back, landlord_wins != UNSOLVED
    return 0, False


def points_by_turn(master: Master, end: State, seat: int) -> dict[int, float]:
    """Return the points of winning chance gained at each turn at which the seat had a choice."""
    return {
        len(state.turns): _points(master, position_of(state), made)
        for state, made in each_turn(end)
        if state.turn == seat and len(state.legal_plays()) > 1
    }


def _points(master: Master, position: PlayPosition, made: Play) -> float:
    reference = master.play(position, Random(0), effort=0)
    if made == reference:
        return 0.0
    chances = ChanceEstimator(master.network, position).estimates([made, reference], DEALS, DEPTH)
    return 100 * (chances[made] - chances[reference])
