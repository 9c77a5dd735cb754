"""Hold a game as one row of integers, so that thousands can be copied and stepped together."""

import numpy as np

from .hands import EVERY_RANK, NO_WILD, at_least, bomb_count, count, lowest_rank
from .jit import Floats, Ints, jit
from .moves import (
    HEIGHT,
    KIND,
    PASS,
    SIZE,
    family_of,
    is_bomb,
    legal_moves,
    reading_of,
    spent_by,
    trick_after,
)

# The columns of a row. The first five repeat for each player, and those from PLAYED on are public.
# TOP is the move to beat (PASS at a lead), and TOP_BY the player who made it.
HAND, CASUAL, PLAYED, BID = 0, 3, 6, 9
FACTOR = 12  # 0 until it is chosen, and in a game without doubling
BOTTOM, TURN, TOP, TOP_BY, BOMBS, WINNER, LANDLORD_PLAYS, CLUMPED, WILD = range(15, 24)
# What each player's play has suggested:
SKIPPED = 24  # a mask of the ranks that it would have played by now, if it never held cards back
HELD_BACK = 27  # how often it then played one of them after all
DECLINED = 30  # the lowest single and pair of an opponent's that it passed on
RECENT, RECENT_MOVES = 36, 5  # the latest move first
WIDTH = RECENT + RECENT_MOVES
NOBODY = -1
OPEN_FACTOR = 4


def new_rows(
    hands: Ints, bottoms: Ints, codes: Ints, clumped: Ints, wilds: Ints | int = NO_WILD
) -> Ints:
    """Return games at the first lead. The landlord's hand comes first, and holds the bottom."""
    rows = np.zeros((len(hands), WIDTH), np.int64)
    rows[:, HAND : HAND + 3] = hands
    rows[:, BID : BID + 3] = codes
    rows[:, BOTTOM] = bottoms
    rows[:, CLUMPED] = clumped
    rows[:, WILD] = wilds
    rows[:, WINNER] = NOBODY
    rows[:, DECLINED:RECENT] = 15
    rows[:, RECENT:] = NOBODY
    return rows


@jit
def _note_skipped(row: Ints, move: int) -> None:
    player, top, ranks = row[TURN], row[TOP], at_least(reading_of(move), 1)
    if row[SKIPPED + player] & ranks:
        row[HELD_BACK + player] += 1
    lower = (lowest_rank(ranks) - 1) & EVERY_RANK  # every rank, for a pass
    faces_opponent = player == 0 or row[TOP_BY] == 0
    if top == PASS:
        row[SKIPPED + player] |= lower
    elif SIZE[family_of(top)] == 1 and (move != PASS or faces_opponent):
        above_top = -(reading_of(top) << 4)
        row[SKIPPED + player] |= lower & above_top
    row[SKIPPED + player] &= ~ranks


@jit
def moves_now(row: Ints, out: Ints) -> int:
    """Write the legal moves of the player to move to `out`, and return how many."""
    return legal_moves(row[HAND + row[TURN]], row[TOP], row[WILD], out)


@jit
def passes_so_far(row: Ints) -> int:
    return 0 if row[TOP] == PASS else int((row[TURN] + 2 - row[TOP_BY]) % 3)


@jit
def step(row: Ints, move: int) -> None:
    player, top = row[TURN], trick_after(row[TOP], passes_so_far(row), move, 3)[0]
    _note_skipped(row, move)
    for age in range(RECENT_MOVES - 1, 0, -1):
        row[RECENT + age] = row[RECENT + age - 1]
    row[RECENT] = move
    if move != PASS:
        row[HAND + player] -= spent_by(move)
        row[PLAYED + player] += spent_by(move)
        row[TOP_BY] = player
        row[BOMBS] += is_bomb(move)
        row[LANDLORD_PLAYS] += player == 0
        if row[HAND + player] == 0:
            row[WINNER] = player
    elif player == 0 or row[TOP_BY] == 0:
        family = family_of(row[TOP])
        if KIND[family] <= 2:  # a single or a pair
            column = DECLINED + 2 * player + KIND[family] - 1
            row[column] = min(row[column], HEIGHT[family])
    row[TURN], row[TOP] = (player + 1) % 3, top


@jit
def known_bottom(row: Ints) -> int:
    known = 0
    for rank in range(15):
        unplayed = max(count(row[BOTTOM], rank) - count(row[PLAYED], rank), 0)
        known += unplayed << 4 * rank
    return known


@jit
def sees_all(row: Ints) -> bool:
    """Return whether the mover is a peasant who faces an open hand, and so knows every card."""
    return bool(row[TURN] != 0 and row[FACTOR] == OPEN_FACTOR)


@jit
def stake_units(rows: Ints) -> Floats:
    """Return about how far the wilds, and a clumped deal's bombs, will yet raise each stake.

    Stakes are learnt and weighed in these units, or a few deals would drown out the rest.
    """
    units = np.ones(len(rows), np.float32)
    for index, row in enumerate(rows):
        units[index] *= 1.35 ** count(row[HAND] + row[HAND + 1] + row[HAND + 2], row[WILD])
        if row[CLUMPED]:
            for hand in row[HAND : HAND + 3]:
                units[index] *= 1.6 ** bomb_count(hand)
    return units


@jit
def peasants_silent(row: Ints) -> bool:
    return bool(row[PLAYED + 1] + row[PLAYED + 2] == 0)


def outcomes(rows: Ints) -> tuple[Ints, Ints]:
    """Return whether the landlord won each finished game, and how often its stake was doubled."""
    won = rows[:, WINNER] == 0
    silent = rows[:, PLAYED + 1] + rows[:, PLAYED + 2] == 0
    spring = np.where(won, silent, rows[:, LANDLORD_PLAYS] == 1)
    return won.astype(np.int64), rows[:, BOMBS] + spring
