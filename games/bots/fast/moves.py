"""Hold the engine's catalogue of plays as arrays, and generate legal moves from them.

A move is an integer whose low bits are its reading's index in `PLAYS`. If it spends wilds, the bits
above hold how many, their rank, and the rank that each stands for.
"""

from collections.abc import Iterable
from itertools import accumulate

import numpy as np

from games.engine import plays
from games.engine.cards import RANKS, pack, without

from .hands import (
    NO_WILD,
    ROCKET,
    at_least,
    below_top,
    count,
    holds,
    less,
    natural,
    popcount,
    size,
    soft_bombs,
    wilds_needed,
)
from .jit import Ints, jit

_FAMILIES = [(plays.PASS,), *(family.plays for family in plays.FAMILIES)]
_HEADS = [family[0] for family in _FAMILIES]
_SHAPES = [(head.kind, len(head.ranks)) for head in _HEADS]

PLAYS = tuple(play for family in _FAMILIES for play in family)
MOVE_OF = {play.ranks: move for move, play in enumerate(PLAYS)}
PASS = 0
# The richest hand of 20 has 519 leads. Wilds add one for each of 308 families, and some trios.
MOST_MOVES = 1000
MOVE_BITS = 38
_WILDS, _WILD_RANK, _STAND_INS = 15, 18, 22  # where those fields of a move begin
_INDEX = (1 << _WILDS) - 1
SOFT_BOMB, HARD_BOMB, WILD_BOMB, ROCKET_GRADE = map(int, list(plays.Grade)[1:])
_READING = np.array([play.packed for play in PLAYS])
_FAMILY = np.repeat(np.arange(len(_FAMILIES), dtype=np.int16), list(map(len, _FAMILIES)))

# By family. Families of one kind and size stand together, from low to high; bombs come last.
FIRST_MOVE = np.array([0, *accumulate(map(len, _FAMILIES))])
BODY = np.array([0, *(family.packed_body for family in plays.FAMILIES)])
KIND = np.array([list(plays.Kind).index(head.kind) for head in _HEADS])
HEIGHT = np.array([head.height for head in _HEADS])
SIZE = np.array([len(head.ranks) for head in _HEADS])
SHAPE_END = np.array([_SHAPES.index(shape) + _SHAPES.count(shape) for shape in _SHAPES])
FIRST_BOMB = _SHAPES.index((plays.Kind.BOMB, 4))
FAMILY_END = len(_FAMILIES)


def wild_index(wild: str) -> int:
    return RANKS.index(wild) if wild else NO_WILD


def moves_of(some: Iterable[plays.Play], wild: str = "") -> Ints:
    return np.array([_move_of(play, wild) for play in some], np.int64)


def _move_of(play: plays.Play, wild: str) -> int:
    if not wild or wild not in play.spent:
        return MOVE_OF[play.ranks]
    stand_ins = without(play.ranks, play.spent.replace(wild, ""))
    return _with_wilds(MOVE_OF[play.ranks], pack(stand_ins), wild_index(wild))


@jit
def _with_wilds(index: int, stand_ins: int, wild: int) -> int:
    move, wilds = index, 0
    for rank in range(13):
        for _ in range(count(stand_ins, rank)):
            move |= rank << _STAND_INS + 4 * wilds
            wilds += 1
    return move | wilds << _WILDS | wild << _WILD_RANK if wilds else move


@jit
def family_of(move: int) -> int:
    return int(_FAMILY[move & _INDEX])


@jit
def reading_of(move: int) -> int:
    """Return the packed ranks that a move counts as."""
    return int(_READING[move & _INDEX])


@jit
def wilds_in(move: int) -> int:
    return move >> _WILDS & 7


@jit
def spent_by(move: int) -> int:
    """Return the packed cards that a move takes from the hand."""
    cards = reading_of(move)
    for place in range(wilds_in(move)):
        cards += (1 << 4 * (move >> _WILD_RANK & 15)) - (1 << 4 * count(move >> _STAND_INS, place))
    return cards


@jit
def trick_after(top: int, passes: int, move: int, seats: int) -> tuple[int, int]:
    """Return the move to beat (PASS for a lead) and the passes on it, as `Trick.after` does."""
    if move != PASS:
        return move, 0
    return (top, passes + 1) if passes + 1 < seats - 1 else (PASS, 0)


@jit
def is_bomb(move: int) -> bool:
    return family_of(move) >= FIRST_BOMB


@jit
def grade_of(move: int) -> int:
    if not is_bomb(move):
        return 0
    if wilds_in(move):
        return WILD_BOMB if wilds_in(move) == 4 else SOFT_BOMB
    return ROCKET_GRADE if reading_of(move) == ROCKET else HARD_BOMB


@jit
def natural_height(move: int) -> int:
    """Return the height that natural cards must pass to beat a move with its own shape."""
    if wilds_in(move) and is_bomb(move):
        return 12 if wilds_in(move) == 4 else -1
    return int(HEIGHT[family_of(move)])


@jit
def bomb_power(move: int) -> int:
    """Return a number that is greater for the higher of two bombs, and 0 for any other move."""
    return 16 * grade_of(move) + int(HEIGHT[family_of(move)]) if is_bomb(move) else 0


@jit
def best_bomb(hand: int, wild: int) -> int:
    """Return the `bomb_power` of a hand's highest bomb, or 0 if it has none."""
    if holds(hand, ROCKET):
        return 16 * ROCKET_GRADE + 14
    if count(hand, wild) == 4:
        return 16 * WILD_BOMB + wild
    if at_least(hand, 4):
        return 16 * HARD_BOMB + popcount(below_top(at_least(hand, 4)))
    height = soft_bombs(hand, wild)[1] if count(hand, wild) else -1
    return 16 * SOFT_BOMB + height if height >= 0 else 0


@jit
def _append_held(hand: int, first: int, end: int, out: Ints, found: int) -> int:
    for family in range(first, end):
        if holds(hand, BODY[family]):
            for move in range(FIRST_MOVE[family], FIRST_MOVE[family + 1]):
                if holds(hand, _READING[move]):
                    out[found] = move
                    found += 1
    return found


@jit
def _append_wild(
    hand: int, wild: int, top: int, first: int, end: int, out: Ints, found: int
) -> int:
    """Append the moves of these families that the engine's `_wild_plays` lists, in its order."""
    naturals, wilds, held = natural(hand, wild), count(hand, wild), size(hand)
    for family in range(first, end):
        lacking = wilds_needed(BODY[family], naturals)
        if lacking > wilds or SIZE[family] > held:
            continue
        spare, listed = less(naturals, BODY[family]), found
        if lacking <= (size(BODY[family]) == 3):
            for index in range(FIRST_MOVE[family], FIRST_MOVE[family + 1]):
                if holds(spare, _READING[index] - BODY[family]):
                    out[listed] = index
                    listed += 1
        if listed == found:
            out[listed] = _thriftiest(naturals, FIRST_MOVE[family], FIRST_MOVE[family + 1])
            listed += 1
        for index in out[found:listed]:
            used = wilds_needed(_READING[index], naturals)
            if used <= wilds and (used < SIZE[family] or holds(hand, _READING[index])):
                move = _with_wilds(index, less(_READING[index], naturals), wild)
                if not is_bomb(top) or bomb_power(move) > bomb_power(top):
                    out[found] = move
                    found += 1
    return found


@jit
def _thriftiest(naturals: int, first: int, end: int) -> int:
    """Return the first of these plays that spends the fewest wilds, and leaves the fewest ranks."""
    best, least = first, 1 << 30
    for index in range(first, end):
        ranks_left = popcount(at_least(less(naturals, _READING[index]), 1))
        cost = 16 * wilds_needed(_READING[index], naturals) + ranks_left
        if cost < least:
            best, least = index, cost
    return best


@jit
def legal_moves(hand: int, top: int, wild: int, out: Ints) -> int:
    """Write the moves open against `top` (PASS for a lead) to `out`, and return how many."""
    out[0], family = PASS, family_of(top)
    first, end = (1, FAMILY_END) if top == PASS else (family + 1, int(SHAPE_END[family]))
    found = int(top != PASS)
    if count(hand, wild):
        if not is_bomb(top):
            found = _append_wild(hand, wild, top, first, min(end, FIRST_BOMB), out, found)
        return _append_wild(hand, wild, top, FIRST_BOMB, FAMILY_END, out, found)
    if is_bomb(top):
        return _append_held(hand, FIRST_BOMB + natural_height(top) + 1, FAMILY_END, out, found)
    found = _append_held(hand, first, min(end, FIRST_BOMB), out, found)
    if at_least(hand, 4) or holds(hand, ROCKET):
        found = _append_held(hand, FIRST_BOMB, FAMILY_END, out, found)
    return found


@jit
def can_follow(hand: int, move: int, wild: int) -> bool:
    """Return whether a hand can make a higher body of this shape, ignoring kickers and grades."""
    family, wilds = family_of(move), count(hand, wild)
    for higher in range(family + 1, SHAPE_END[family]):
        body = BODY[higher]
        if holds(hand, body):
            return True
        if wilds and wilds_needed(body, natural(hand, wild)) <= min(wilds, size(body) - 1):
            return True
    return False
