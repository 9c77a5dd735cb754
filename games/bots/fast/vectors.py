"""Numbers and cards as a network's inputs.

Each function writes at an offset into a zeroed vector, and returns the next offset.
"""

from .hands import at_least, beatable, bomb_count, count, size, survey, tally
from .jit import Bytes, jit

ONE = 8  # an input is a byte, which counts in eighths
BID_CODES = 12  # the kinds of bid that a seat may have made


@jit
def put_choice(out: Bytes, at: int, value: int, choices: int) -> int:
    if value >= 0:
        out[at + min(value, choices - 1)] = ONE
    return at + choices


@jit
def put_level(out: Bytes, at: int, value: int, levels: int) -> int:
    for level in range(min(value, levels)):
        out[at + level] = ONE
    return at + levels


@jit
def put_flag(out: Bytes, at: int, flag: bool) -> int:
    out[at] = ONE * flag
    return at + 1


@jit
def put_cards(out: Bytes, at: int, cards: int) -> int:
    for rank in range(13):
        for level in range(4):  # always all four, as a branch here would cost more
            out[at + 4 * rank + level] = ONE * (count(cards, rank) > level)
    out[at + 52], out[at + 53] = ONE * count(cards, 13), ONE * count(cards, 14)
    return at + 54


@jit
def put_outlook(out: Bytes, at: int, hand: int, rival: int, other: int) -> tuple[int, int, int]:
    """How near a hand is to going out, and what it controls. Also returns its survey."""
    plays, weak = survey(hand, rival, other, 0)
    topped = beatable(rival, other, 1)
    top_cards = hand & ~(topped * 15)
    top_pairs = at_least(hand, 2) & ~beatable(rival, other, 2)
    weak_singles = (at_least(hand, 1) - at_least(hand, 2)) & topped
    at = put_level(out, at, plays, 10)
    at = put_level(out, at, weak, 7)
    at = put_level(out, at, size(top_cards), 4)
    at = put_level(out, at, tally(top_pairs), 2)
    at = put_level(out, at, tally(weak_singles), 5)
    return put_level(out, at, bomb_count(hand), 2), plays, weak
