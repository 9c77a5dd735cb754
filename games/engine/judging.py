"""Read cards as a play, or say why they can't be played."""

from collections import Counter
from itertools import combinations_with_replacement

from .cards import JOKERS, RANKS, RUN_RANKS, Ranks, ranks_of, without
from .errors import IllegalMoveError, Reason
from .plays import PASS, PLAYS, SHAPES, Kind, Play

_RUN_OF_WIDTH = {1: Kind.STRAIGHT, 2: Kind.PAIR_RUN, 3: Kind.PLANE}
_SUITED = RANKS[:13]


def classify(ranks: Ranks) -> Play:
    if not ranks:
        return PASS
    if ranks not in PLAYS:
        raise _why_no_play(ranks)
    return PLAYS[ranks]


def judge(ranks: Ranks, to_beat: Play | None) -> Play:
    """Return the play that these ranks make. Raise IllegalMoveError unless it may be made now."""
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


def _why_no_play(ranks: Ranks) -> IllegalMoveError:
    """Return an error that names a rule only if that rule alone keeps the cards from a play."""
    if ranks.endswith(JOKERS) and _takes_two_kickers(ranks.removesuffix(JOKERS)):
        return IllegalMoveError(Reason.JOKERS_AS_KICKERS)
    counts = Counter(ranks)
    width = max(counts.values())
    row = "".join(rank for rank, count in counts.items() if count == width)
    kickers = without(ranks, row * width)
    if width < 4 and (not kickers or (width == 3 and _fit_a_plane(kickers, len(row)))):
        kind = _RUN_OF_WIDTH[width]
        shortest = SHAPES[kind].lengths.start
        if len(row) < shortest:
            if row in RUN_RANKS and len(ranks) > 2:  # two singles are no attempt at a straight
                return IllegalMoveError(Reason.RUN_TOO_SHORT, kind=kind, size=shortest * width)
        elif row[-1] in RUN_RANKS:
            if row not in RUN_RANKS:
                return IllegalMoveError(Reason.RUN_BROKEN, kind=kind)
        elif row in RANKS or (row[-1] == "2" and without(_SUITED, row) in _SUITED):
            # The ranks are in a row, over the top as in JQKA2 or round the corner as in A2345.
            return IllegalMoveError(Reason.RUN_TOO_HIGH, kind=kind, rank=row[-1])
    return IllegalMoveError(Reason.NO_SUCH_PLAY)


def _takes_two_kickers(ranks: Ranks) -> bool:
    pairs = combinations_with_replacement(_SUITED, 2)
    plays = (PLAYS.get(ranks_of([*ranks, *kickers])) for kickers in pairs)
    return any(play and not without(play.body, ranks) for play in plays)


def _fit_a_plane(kickers: Ranks, trios: int) -> bool:
    are_singles = len(kickers) == trios and JOKERS not in kickers
    return are_singles or list(Counter(kickers).values()) == [2] * trios
