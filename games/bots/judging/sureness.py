"""Find the plays that win however the unseen cards lie, with no guess at what anyone holds."""

import numpy as np

from games.engine.plays import Play
from games.engine.position import PlayPosition

from ..certainty import certain_bombs, winning_play
from ..fast.beliefs import FAIR, UNIFORMS, determinize
from ..fast.moves import moves_of
from ..positions import row_of
from ..search import exact_wins, is_endgame

FAIR_DEALS = 12, 300  # the first few rule out most plays cheaply
EFFORT = 200


def solved_wins(position: PlayPosition, *others: Play) -> set[Play]:
    """Return the legal plays and `others` that win all of many fair deals, under perfect play.

    The set is empty if the game is too large to solve.
    """
    row, rng = row_of(position), np.random.default_rng(0)
    if not is_endgame(row):
        return set()
    plays = list(dict.fromkeys([*position.legal_plays(), *others]))
    for count in FAIR_DEALS:
        deals = determinize(row, FAIR, rng.random((count, UNIFORMS)))
        wins = exact_wins(deals, moves_of(plays, position.wild), EFFORT)
        if wins is None or not wins.all(1).any():
            return set()
        plays = [plays[index] for index in np.flatnonzero(wins.all(1))]
    return set(plays)


def gives_up_a_double(position: PlayPosition, made: Play) -> bool:
    """Return whether the play wins for certain, where a bomb would do so with a higher score."""
    bombs = certain_bombs(position, made)
    if bombs is None or (best := winning_play(position)) is None:
        return False
    return best.is_bomb and not made.is_bomb and (certain_bombs(position, best) or 0) > bombs
