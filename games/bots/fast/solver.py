"""Exact play of an endgame with all hands known: who wins if everyone plays perfectly."""

import numpy as np

from .hands import size
from .jit import Ints, jit
from .moves import MOST_MOVES, PASS
from .proofs import ENTRY, FOREVER, NO_WIN, OUT_OF_NODES, turns_to_win
from .rows import HAND, NOBODY, TOP, TOP_BY, TURN, WINNER

UNSOLVED = -1
_MEMO_SIZE = ENTRY << 15


@jit
def _landlord_wins(row: Ints, stack: Ints, memo: Ints, nodes: Ints) -> int:
    if row[WINNER] != NOBODY:
        return int(row[WINNER] == 0)
    turn, after, before = row[TURN], (row[TURN] + 1) % 3, (row[TURN] + 2) % 3
    landlord, passes = 1 << (3 - turn) % 3, int(row[TOP] != PASS and row[TOP_BY] == after)
    turns = turns_to_win(
        row[HAND + turn], row[HAND + after], row[HAND + before], landlord, row[TOP], passes,
        FOREVER, stack, memo, nodes,
    )  # fmt: skip
    return UNSOLVED if turns == OUT_OF_NODES else int(turns != NO_WIN)


@jit
def solve(rows: Ints, nodes_in_all: int) -> Ints:
    """Whether the landlord wins each game, in order. Once the nodes are spent, UNSOLVED."""
    results, nodes = np.full(len(rows), UNSOLVED), np.array([nodes_in_all])
    stack, memo = np.empty(FOREVER * MOST_MOVES, np.int64), np.zeros(_MEMO_SIZE, np.int64)
    for index, row in enumerate(rows):
        results[index] = _landlord_wins(row, stack, memo, nodes)
        if results[index] == UNSOLVED:
            break
    return results


@jit
def solve_easy(rows: Ints, nodes_each: int) -> tuple[Ints, int]:
    """The same for just those games that few nodes settle. Also counts the nodes spent."""
    results, nodes, spent = np.empty(len(rows), np.int64), np.empty(1, np.int64), 0
    stack, memo = np.empty(FOREVER * MOST_MOVES, np.int64), np.zeros(_MEMO_SIZE, np.int64)
    for index, row in enumerate(rows):
        nodes[0] = nodes_each
        results[index] = _landlord_wins(row, stack, memo, nodes)
        spent += nodes_each - nodes[0]
    return results, spent


@jit
def cards_in_play(row: Ints) -> int:
    return size(row[HAND]) + size(row[HAND + 1]) + size(row[HAND + 2])
