"""Solve open hands by depth-first search, with move ordering and a transposition table.

Hands are listed from the seat to move, and the third is empty when only two play.
"""

import numpy as np

from .hands import ROCKET, count, estimate_plays, hash_mix, holds, natural, run_starts, size
from .jit import Ints, jit, recursive_jit
from .moves import (
    HEIGHT,
    MOST_MOVES,
    MOVE_BITS,
    PASS,
    SHAPE_END,
    bomb_power,
    can_follow,
    family_of,
    legal_moves,
    natural_height,
    spent_by,
    trick_after,
    wilds_in,
)
from .rows import HAND, NOBODY, TOP, TURN, WILD, WINNER, passes_so_far

FOREVER = 200  # turns: more than any game has
NO_WIN, OUT_OF_NODES, UNSOLVED = 255, -1, -1
ENTRY = 4  # integers in a table entry: three hands, and the rest of the key above two bounds
_TABLE_SIZE = ENTRY << 15


@jit
def _has_run(hand: int) -> bool:
    return run_starts(hand, 1, 5) | run_starts(hand, 2, 3) | run_starts(hand, 3, 2) != 0


@jit
def _canonical_key(
    mine: int, after: int, before: int, top: int, responders: int, wild: int
) -> tuple[int, int, int, int]:
    """Return a key that all equivalent positions share. `responders` may yet beat `top`.

    Once nobody holds a run, only the order of the ranks matters. So the gaps are closed, and
    neighbouring ranks that one hand has to itself are sorted by their counts.
    """
    shape, height = SHAPE_END[family_of(top)], natural_height(top)
    if count(mine | after | before, wild):  # a wild can fill any gap, so nothing is equivalent
        return mine, after, before, ((wild + 1) << 16 | bomb_power(top) << 9 | family_of(top)) << 12
    while 0 <= height < 14 and not count(responders, height + 1):
        height += 1
    if _has_run(mine) or _has_run(after) or _has_run(before):
        return mine, after, before, shape << 6 | 32 | height + 1
    has_rocket = holds(mine, ROCKET) or holds(after, ROCKET) or holds(before, ROCKET)
    first = second = third = place = block = owners = beaten = 0
    for rank in range(15):
        a, b, c = count(mine, rank), count(after, rank), count(before, rank)
        if not a | b | c:
            continue
        holders = (a > 0) + 2 * (b > 0) + 4 * (c > 0)
        is_apart = rank == height + 1 or (has_rocket and rank > 12)
        if is_apart or holders != owners or holders & holders - 1:
            block, owners = place, holders
        at = place
        while at > block and count(first | second | third, at - 1) > a + b + c:
            at -= 1
        first, second, third = _insert(first, at, a), _insert(second, at, b), _insert(third, at, c)
        place += 1
        beaten += rank <= height
    return first, second, third, shape << 6 | 16 * has_rocket | beaten


@jit
def _insert(hand: int, rank: int, copies: int) -> int:
    """Return the hand with `copies` at this rank, and the ranks from there on moved one higher."""
    above = hand & -1 << 4 * rank
    return hand - above + (above << 4) + (copies << 4 * rank)


@jit
def _order_moves(moves: Ints, mine: int, rival: int, other: int, wild: int, is_lead: bool) -> None:
    """Sort moves in place: first those that leave few and strong plays, or can't be answered.

    Each is left with its cost in the bits above `MOVE_BITS`.
    """
    for index, move in enumerate(moves):
        plays, weak = estimate_plays(natural(mine - spent_by(move), wild), rival, other, 0)
        cost = 32 * (plays + weak + 2 * wilds_in(move))
        cost += 15 if move == PASS else HEIGHT[family_of(move)]
        if is_lead and (can_follow(rival, move, wild) or can_follow(other, move, wild)):
            cost += 40
        ranked = cost << MOVE_BITS | move
        while index and moves[index - 1] > ranked:
            moves[index] = moves[index - 1]
            index -= 1
        moves[index] = ranked


@recursive_jit("i8(i8, i8, i8, i8, i8, i8, i8, i8, i8[::1], i8[::1], i8[::1])")
def turns_to_win(
    mine: int, after: int, before: int, side: int, top: int, passes: int, limit: int,
    wild: int, stack: Ints, table: Ints, nodes: Ints,
) -> int:  # fmt: skip
    """Return the length of some forced win within `limit` turns, or NO_WIN, or OUT_OF_NODES.

    `side` has a bit for each hand of the side that is to win. `nodes[0]` is counted down.
    """
    if limit < 1:
        return NO_WIN
    responders = mine | (after if before and not passes else 0)
    first, second, third, rest = _canonical_key(mine, after, before, top, responders, wild)
    rest = rest << 4 | side << 1 | passes
    hashed = hash_mix(hash_mix(hash_mix(hash_mix(rest, 1), first), second), third)
    slot = (hashed >> 8) * ENTRY & len(table) - 1
    too_few, enough = 0, NO_WIN
    is_same = table[slot] == first and table[slot + 1] == second and table[slot + 2] == third
    if is_same and table[slot + 3] >> 16 == rest:
        too_few, enough = int(table[slot + 3] >> 8 & 255), int(table[slot + 3] & 255)
        if enough <= limit:
            return enough
        if too_few >= limit:
            return NO_WIN
    nodes[0] -= 1
    if nodes[0] < 0:
        return OUT_OF_NODES

    is_ours, options = side & 1, legal_moves(mine, top, wild, stack)
    for index in range(options):
        if spent_by(stack[index]) == mine:
            return 1 if is_ours else NO_WIN
    if options > 1:
        rival = after if side >> 1 & 1 != is_ours else 0
        other = before if side >> 2 != is_ours else 0
        _order_moves(stack[:options], mine, rival, other, wild, top == PASS)

    turns, deeper = NO_WIN if is_ours else 0, stack[options:]
    for index in range(options):
        move = stack[index] & (1 << MOVE_BITS) - 1
        left = mine - spent_by(move)
        next_top, next_passes = trick_after(top, passes, move, 3 if before else 2)
        reply = turns_to_win(
            after, before if before else left, left if before else 0,
            side >> 1 | is_ours << (2 if before else 1),
            next_top, next_passes, limit - (limit < FOREVER),
            wild, deeper, table, nodes,
        )  # fmt: skip
        if reply == OUT_OF_NODES:
            return OUT_OF_NODES
        reply += reply != NO_WIN
        turns = min(turns, reply) if is_ours else max(turns, reply)
        if (turns != NO_WIN) == is_ours:
            break

    too_few, enough = (limit, enough) if turns == NO_WIN else (too_few, turns)
    table[slot], table[slot + 1], table[slot + 2] = first, second, third
    table[slot + 3] = rest << 16 | too_few << 8 | enough
    return turns


@jit
def _landlord_wins(row: Ints, stack: Ints, table: Ints, nodes: Ints) -> int:
    if row[WINNER] != NOBODY:
        return int(row[WINNER] == 0)
    turn, after, before = row[TURN], (row[TURN] + 1) % 3, (row[TURN] + 2) % 3
    landlord, passes = 1 << (3 - turn) % 3, passes_so_far(row)
    turns = turns_to_win(
        row[HAND + turn], row[HAND + after], row[HAND + before], landlord, row[TOP], passes,
        FOREVER, row[WILD], stack, table, nodes,
    )  # fmt: skip
    return UNSOLVED if turns == OUT_OF_NODES else int(turns != NO_WIN)


@jit
def solve(rows: Ints, nodes_in_all: int) -> Ints:
    """Return whether the landlord wins each game, and UNSOLVED from where the nodes run out."""
    results, nodes = np.full(len(rows), UNSOLVED), np.array([nodes_in_all])
    stack, table = np.empty(FOREVER * MOST_MOVES, np.int64), np.zeros(_TABLE_SIZE, np.int64)
    for index, row in enumerate(rows):
        results[index] = _landlord_wins(row, stack, table, nodes)
        if results[index] == UNSOLVED:
            break
    return results


@jit
def solve_easy(rows: Ints, nodes_each: int) -> tuple[Ints, int]:
    """Return whether the landlord wins each game, or UNSOLVED, and the nodes spent in all."""
    results, nodes, spent = np.empty(len(rows), np.int64), np.empty(1, np.int64), 0
    stack, table = np.empty(FOREVER * MOST_MOVES, np.int64), np.zeros(_TABLE_SIZE, np.int64)
    for index, row in enumerate(rows):
        nodes[0] = nodes_each
        results[index] = _landlord_wins(row, stack, table, nodes)
        spent += nodes_each - nodes[0]
    return results, spent


@jit
def cards_in_play(row: Ints) -> int:
    return size(row[HAND]) + size(row[HAND + 1]) + size(row[HAND + 2])
