"""An earlier turn, played again with the hand that each sampled deal gives its player."""

import numpy as np

from .casual import casual_chance
from .jit import Floats, Ints, jit
from .moves import MOST_MOVES, legal_moves
from .rows import CASUAL, HAND, PLAYED, TOP, TURN


@jit
def rewind(worlds: Ints, turn: Ints) -> Ints:
    """Each deal as it stood at an earlier turn, of which only the public columns are read."""
    rows = worlds.copy()
    for row in rows:
        for player in range(3):
            row[HAND + player] += row[PLAYED + player] - turn[PLAYED + player]
        for column in range(PLAYED, len(row)):
            row[column] = turn[column]
    return rows


@jit
def evident_chances(rows: Ints, move: int) -> tuple[Floats, Ints, Ints, Ints]:
    """The move's chance wherever it was forced or casual. Then the other games, and their moves."""
    chances = np.ones(len(rows), np.float32)
    games, counts = np.empty(len(rows), np.int64), np.empty(len(rows), np.int64)
    moves = np.empty(len(rows) * MOST_MOVES, np.int64)
    found = total = 0
    for game, row in enumerate(rows):
        options = legal_moves(row[HAND + row[TURN]], row[TOP], moves[total:])
        if options == 1:
            continue
        if row[CASUAL + row[TURN]]:
            chances[game] = casual_chance(row, moves[total : total + options], move)
        else:
            games[found], counts[found] = game, options
            found += 1
            total += options
    return chances, games[:found], counts[:found], moves[:total]
