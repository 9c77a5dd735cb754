"""Reads cards as a play, or says exactly why they can't be played."""

from collections import Counter
from collections.abc import Sequence

from .cards import JOKERS, RANKS, RUN_RANKS, Ranks
from .errors import IllegalMoveError, Reason
from .plays import PASS, PLAYS, SHAPES, Kind, Play

_RUN_OF_WIDTH = {1: Kind.STRAIGHT, 2: Kind.PAIR_RUN, 3: Kind.PLANE}


def classify(ranks: Ranks) -> Play:
    if not ranks:
        return PASS
    if ranks not in PLAYS:
        raise _why_no_play(ranks)
    return PLAYS[ranks]


def judge(ranks: Ranks, to_beat: Play | None) -> Play:
    """The play that these ranks make, provided that it may follow `to_beat`."""
    play = classify(ranks)
    if to_beat is None:
        if play is PASS:
            raise IllegalMoveError(Reason.MUST_LEAD)
    elif play is not PASS and not play.beats(to_beat):
        if to_beat.is_bomb:
            reason = Reason.TOO_LOW
        elif play.kind is not to_beat.kind:
            reason = Reason.WRONG_KIND
        else:
            reason = Reason.TOO_LOW if len(ranks) == len(to_beat.ranks) else Reason.WRONG_LENGTH
        raise IllegalMoveError(reason, kind=to_beat.kind, size=len(to_beat.ranks))
    return play


def standing_play(plays: Sequence[Play]) -> Play | None:
    """The play to beat, or None after two passes."""
    for play in reversed(plays[-2:]):
        if play is not PASS:
            return play
    return None


def _why_no_play(ranks: Ranks) -> IllegalMoveError:
    counts = Counter(ranks)
    width = max(counts.values())
    if width >= 3 and ranks.endswith(JOKERS):
        return IllegalMoveError(Reason.JOKERS_AS_KICKERS)
    row = "".join(rank for rank, count in counts.items() if count == width)
    # Only what looks like an attempt at a run is explained as one.
    even = len(row) == len(counts)
    if width < 4 and len(row) >= (3 if width == 1 else 2) and (even or width == 3):
        kind = _RUN_OF_WIDTH[width]
        shortest = SHAPES[kind].lengths.start
        if row[-1] not in RUN_RANKS and (row in RANKS or len(row) >= shortest):
            return IllegalMoveError(Reason.RUN_TOO_HIGH, kind=kind, rank=row[-1])
        if row in RANKS and len(row) < shortest:
            return IllegalMoveError(Reason.RUN_TOO_SHORT, kind=kind, size=shortest * width)
        if row not in RANKS and len(row) >= shortest:
            return IllegalMoveError(Reason.RUN_BROKEN, kind=kind)
    return IllegalMoveError(Reason.NO_SUCH_PLAY)
