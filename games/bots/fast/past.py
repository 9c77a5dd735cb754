"""An earlier turn, played again with the hand that each sampled deal gives its player."""

import numpy as np

from .casual import casual_chance
from .jit import Floats, Ints, jit
from .moves import MOST_MOVES, legal_moves
from .rows import CASUAL, HAND, PLAYED, TOP, TURN


@jit
def rewind(worlds: Ints, turns: Ints) -> Ints:
    """Each deal as it stood at each earlier turn, of which only the public columns are read."""
    rows = turns[np.repeat(np.arange(len(turns)), len(worlds))]
    for index, row in enumerate(rows):
        world = worlds[index % len(worlds)]
        for player in range(3):
            played_since = world[PLAYED + player] - row[PLAYED + player]
            row[HAND + player] = world[HAND + player] + played_since
            row[CASUAL + player] = world[CASUAL + player]
    return rows


@jit
def evident_chances(rows: Ints, made: Ints) -> tuple[Floats, Ints, Ints, Ints]:
    """Each move's chance where it was forced or casual. Then the other games, and their moves."""
    chances = np.ones(len(rows), np.float32)
    games, counts = np.empty(len(rows), np.int64), np.empty(len(rows), np.int64)
    moves = np.empty(len(rows) * MOST_MOVES, np.int64)
    found = total = 0
    for game, row in enumerate(rows):
        options = legal_moves(row[HAND + row[TURN]], row[TOP], moves[total:])
        if options == 1:
            continue
        if row[CASUAL + row[TURN]]:
            chances[game] = casual_chance(row, moves[total : total + options], made[game])
        else:
            games[found], counts[found] = game, options
            found += 1
            total += options
    return chances, games[:found], counts[:found], moves[:total]
