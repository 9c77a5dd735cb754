"""Hold the engine's catalogue of plays as arrays, and generate legal moves from them."""

from collections.abc import Iterable
from itertools import accumulate

import numpy as np

from games.engine import plays
from games.engine.cards import pack

from .hands import ROCKET, at_least, holds
from .jit import Ints, jit

_FAMILIES = [(plays.PASS,), *(family.plays for family in plays.FAMILIES)]
_HEADS = [family[0] for family in _FAMILIES]
_SHAPES = [(head.kind, len(head.ranks)) for head in _HEADS]

PLAYS = tuple(play for family in _FAMILIES for play in family)
MOVE_OF = {play.ranks: move for move, play in enumerate(PLAYS)}
PASS = 0
MOST_MOVES = 600  # the richest hand of 20 has 519 leads
READING = np.array([pack(play.ranks) for play in PLAYS])  # what each move counts as
SPENT = np.array([play.packed for play in PLAYS])  # what it takes from the hand
FAMILY = np.repeat(np.arange(len(_FAMILIES), dtype=np.int16), list(map(len, _FAMILIES)))

# By family. Families of one kind and size stand together, from low to high; bombs come last.
FIRST_MOVE = np.array([0, *accumulate(map(len, _FAMILIES))])
BODY = np.array([0, *(family.packed_body for family in plays.FAMILIES)])
KIND = np.array([list(plays.Kind).index(head.kind) for head in _HEADS])
HEIGHT = np.array([head.height for head in _HEADS])
SIZE = np.array([len(head.ranks) for head in _HEADS])
SHAPE_END = np.array([_SHAPES.index(shape) + _SHAPES.count(shape) for shape in _SHAPES])
FIRST_BOMB = _SHAPES.index((plays.Kind.BOMB, 4))
FAMILY_END = len(_FAMILIES)


def moves_of(some: Iterable[plays.Play]) -> Ints:
    return np.array([MOVE_OF[play.ranks] for play in some], np.int64)


@jit
def trick_after(top: int, passes: int, move: int, seats: int) -> tuple[int, int]:
    """Return the move to beat (PASS for a lead) and the passes on it, as `Trick.after` does."""
    if move != PASS:
        return move, 0
    return (top, passes + 1) if passes + 1 < seats - 1 else (PASS, 0)


@jit
def is_bomb(move: int) -> bool:
    return bool(FAMILY[move] >= FIRST_BOMB)


@jit
def _append_held(hand: int, first: int, end: int, out: Ints, found: int) -> int:
    for family in range(first, end):
        if holds(hand, BODY[family]):
            for move in range(FIRST_MOVE[family], FIRST_MOVE[family + 1]):
                if holds(hand, SPENT[move]):
                    out[found] = move
                    found += 1
    return found


@jit
def legal_moves(hand: int, top: int, out: Ints) -> int:
    """Write the moves open against `top` (PASS for a lead) to `out`, and return how many."""
    if top == PASS:
        return _append_held(hand, 1, FAMILY_END, out, 0)
    out[0] = PASS
    family = int(FAMILY[top])
    if is_bomb(top):
        return _append_held(hand, family + 1, FAMILY_END, out, 1)
    found = _append_held(hand, family + 1, SHAPE_END[family], out, 1)
    if at_least(hand, 4) or holds(hand, ROCKET):
        found = _append_held(hand, FIRST_BOMB, FAMILY_END, out, found)
    return found


@jit
def can_follow(hand: int, move: int) -> bool:
    """Return whether a hand holds a higher body of the same shape, ignoring kickers and bombs."""
    family = FAMILY[move]
    higher = family + 1
    while higher < SHAPE_END[family] and not holds(hand, BODY[higher]):
        higher += 1
    return bool(higher < SHAPE_END[family])
