"""Split a hand into plays exactly. The planner is quicker, but a coach's reason must be true."""

from collections.abc import Callable
from functools import cache

from games.engine.cards import GUARD, Ranks, pack
from games.engine.plays import Play, legal_plays

Split = tuple[Play, ...]


def fewest_plays(hand: Ranks) -> Split:
    split = _shortest(hand, lambda play: False)
    assert split is not None
    return split


def run_out(hand: Ranks, can_be_beaten: Callable[[Play], bool]) -> Split | None:
    """Return the fewest plays of which only the last can be beaten, or None if there are none."""
    split = _shortest(hand, can_be_beaten)
    return split and tuple(sorted(split, key=can_be_beaten))


def _shortest(hand: Ranks, is_weak: Callable[[Play], bool]) -> Split | None:
    """Return the shortest split that has at most one weak play, or None if there is none."""
    by_lowest: dict[int, list[Play]] = {}
    for play in legal_plays(hand):
        by_lowest.setdefault(_lowest(play.packed), []).append(play)

    @cache
    def split(rest: int, weak_left: int) -> Split | None:
        if weak_left < 0:
            return None
        if not rest:
            return ()
        splits = (
            (play, *others)
            for play in by_lowest[_lowest(rest)]
            if ((rest | GUARD) - play.packed) & GUARD == GUARD
            and (others := split(rest - play.packed, weak_left - is_weak(play))) is not None
        )
        return min(splits, key=len, default=None)

    return split(pack(hand), 1)


def _lowest(packed: int) -> int:
    return ((packed & -packed).bit_length() - 1) // 4
