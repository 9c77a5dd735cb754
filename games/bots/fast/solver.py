"""Exact play of an endgame with all hands known: who wins if everyone plays perfectly."""

import numpy as np

from .hands import size, stir
from .jit import Ints, jit, recursive_jit
from .moves import CARDS, FAMILY, MOST_MOVES, PASS, legal_moves
from .rows import HAND, NOBODY, TOP, TOP_BY, TURN, WINNER

UNSOLVED = -1
_MEMO_SIZE = 1 << 15
_DEEPEST = 170  # 54 cards played singly, with two passes after each


@recursive_jit("i8(i8, i8, i8, i8, i8, i8, i8[::1], i8[::1], i8[::1])")
def _wins(
    mine: int, after: int, before: int, turn: int, top: int, passes: int,
    stack: Ints, memo: Ints, nodes: Ints,
) -> int:  # fmt: skip
    """1 if the mover's side wins, 0 if not. Counts `nodes[0]` down, and gives up at zero."""
    key = stir(FAMILY[top] * 8 + turn * 2 + passes, 1)
    for hand in (mine, after, before):
        key = stir(key, hand)
    slot = (key >> 8) & (_MEMO_SIZE - 1)
    if memo[slot] >> 1 == key >> 1:  # an entry is its key, with the result in the lowest bit
        return int(memo[slot] & 1)
    nodes[0] -= 1
    if nodes[0] < 0:
        return UNSOLVED
    options = legal_moves(mine, top, stack)
    for index in range(options):
        if CARDS[stack[index]] == mine:
            return 1
    result = 0
    # From the end: long plays come first, and the pass last.
    for index in range(options - 1, -1, -1):
        move = stack[index]
        if move != PASS:
            next_top, next_passes = move, 0
        else:
            next_top, next_passes = (PASS, 0) if passes else (top, 1)
        reply = _wins(
            after, before, mine - CARDS[move], (turn + 1) % 3, next_top, next_passes,
            stack[options:], memo, nodes,
        )  # fmt: skip
        if reply == UNSOLVED:
            return UNSOLVED
        if reply == (turn == 1):  # only player 1 is followed by a partner
            result = 1
            break
    memo[slot] = (key & ~1) | result
    return result


@jit
def solve(rows: Ints, nodes_in_all: int) -> Ints:
    """Whether the landlord wins each game, in order. Once the nodes are spent, UNSOLVED."""
    results = np.full(len(rows), UNSOLVED)
    stack = np.empty(_DEEPEST * MOST_MOVES, np.int64)
    memo, nodes = np.zeros(_MEMO_SIZE, np.int64), np.array([nodes_in_all])
    for index, row in enumerate(rows):
        if row[WINNER] != NOBODY:
            results[index] = row[WINNER] == 0
            continue
        turn, after, before = row[TURN], (row[TURN] + 1) % 3, (row[TURN] + 2) % 3
        passes = int(row[TOP] != PASS and row[TOP_BY] == after)
        mine, theirs = row[HAND + turn], (row[HAND + after], row[HAND + before])
        wins = _wins(mine, theirs[0], theirs[1], turn, row[TOP], passes, stack, memo, nodes)
        if wins == UNSOLVED:
            break
        results[index] = wins == (turn == 0)
    return results


@jit
def cards_in_play(row: Ints) -> int:
    return size(row[HAND]) + size(row[HAND + 1]) + size(row[HAND + 2])
