"""Read cards as a play, or say why they can't be played."""

from collections import Counter
from itertools import combinations_with_replacement

from .cards import (
    JOKERS,
    RANKS,
    RUN_RANKS,
    SUITED_RANKS,
    SUITS,
    Card,
    Cards,
    Ranks,
    parse_ranks,
    ranks_of,
    without,
)
from .errors import IllegalMoveError, MalformedError, Reason
from .plays import PASS, PLAYS, SHAPES, Kind, Play, made_with

_RUN_OF_WIDTH = {1: Kind.STRAIGHT, 2: Kind.PAIR_RUN, 3: Kind.PLANE}


def classify(ranks: Ranks, wild: str = "", reading: Ranks = "") -> Play:
    """Return the play that these ranks make as `reading`, or as themselves if there is none."""
    if reading and reading != ranks:
        if not _can_stand_for(ranks, reading, wild):
            raise IllegalMoveError(Reason.WRONG_READING, reading=reading[:20])
        return made_with(PLAYS[reading], ranks, wild)
    if not ranks:
        return PASS
    if ranks in PLAYS:
        return made_with(PLAYS[ranks], ranks, wild) if wild else PLAYS[ranks]
    if not (wild and wild in ranks):
        raise _why_no_play(ranks)
    if possible := readings(ranks, wild):
        raise IllegalMoveError(Reason.NEEDS_READING, example=possible[0].notation)
    raise IllegalMoveError(Reason.NO_SUCH_PLAY)


def split_reading(text: str) -> tuple[str, Ranks]:
    """Return the two sides of `cards=reading`. Without `=`, the reading is empty."""
    cards, equals, reading = text.partition("=")
    if equals and not reading.strip():
        raise MalformedError("a reading must follow =, as in 79=99")
    return cards, parse_ranks(reading.strip())


def parse_play(notation: str, wild: str = "") -> Play:
    """Return the play that `Play.notation` writes so."""
    ranks, reading = split_reading(notation)
    return classify(parse_ranks(ranks), wild, reading)


def readings(ranks: Ranks, wild: str = "") -> list[Play]:
    """Return each play that exactly these cards can make: bombs, then each kind from the highest.

    Readings that differ only in their kickers count as one.
    """
    naturals = ranks.replace(wild, "") if wild else ranks
    if naturals in ("", ranks):
        return [classify(ranks, wild)] if ranks in PLAYS else []
    if ranks.count(wild) > len(SUITS):  # no deck holds them, and the search would be vast
        return []
    found: dict[tuple[Kind, Ranks], Play] = {}
    # The wild rank comes first, so that a wild kicker stands for itself where it can.
    choices = wild + SUITED_RANKS.replace(wild, "")
    for stand_ins in combinations_with_replacement(choices, len(ranks) - len(naturals)):
        if play := PLAYS.get(ranks_of([*naturals, *stand_ins])):
            found.setdefault((play.kind, play.body), play)
    plays = (made_with(play, ranks, wild) for play in found.values())
    return sorted(plays, key=lambda play: (-play.grade, list(Kind).index(play.kind), -play.height))


def playable_readings(ranks: Ranks, to_beat: Play | None, wild: str = "") -> list[Play]:
    """Return the readings that may be played now. Raise IllegalMoveError if there are none."""
    possible = readings(ranks, wild) or [classify(ranks, wild)]
    if to_beat and (playable := [play for play in possible if play.beats(to_beat)]):
        return playable
    # Of several readings, the nearest miss says best what is wrong.
    nearest = max(possible, key=lambda play: to_beat is not None and play.kind is to_beat.kind)
    check_follows(nearest, to_beat)
    return possible


def as_read(cards: Cards, play: Play, wild: str = "") -> list[tuple[Card, str]]:
    """Return a play's cards, each with the rank that it stands for: the body first, high to low."""
    left, laid = list(cards), []
    for rank in play.body[::-1] + without(play.ranks, play.body)[::-1]:
        own = next((card for card in left if card[0] == rank), None)
        laid.append((own or next(card for card in left if card[0] == wild), rank))
        left.remove(laid[-1][0])
    return laid


def judge(ranks: Ranks, to_beat: Play | None, wild: str = "", reading: Ranks = "") -> Play:
    """Return the play that these ranks make. Raise IllegalMoveError unless it may be made now."""
    return check_follows(classify(ranks, wild, reading), to_beat)


def check_follows(play: Play, to_beat: Play | None) -> Play:
    """Return the play. Raise IllegalMoveError unless it may follow `to_beat`."""
    if to_beat is None:
        if play is PASS:
            raise IllegalMoveError(Reason.MUST_LEAD)
    elif play is not PASS and not play.beats(to_beat):
        if to_beat.is_bomb:
            reason = Reason.TOO_LOW
        elif play.kind is not to_beat.kind:
            reason = Reason.WRONG_KIND
        else:
            is_as_long = len(play.ranks) == len(to_beat.ranks)
            reason = Reason.TOO_LOW if is_as_long else Reason.WRONG_LENGTH
        raise IllegalMoveError(reason, kind=to_beat.kind, size=len(to_beat.ranks))
    return play


def _can_stand_for(ranks: Ranks, reading: Ranks, wild: str) -> bool:
    naturals = ranks.replace(wild, "") if wild else ranks
    if not naturals or reading not in PLAYS or len(reading) != len(ranks):
        return False
    return not without(naturals, reading) and set(JOKERS).isdisjoint(without(reading, naturals))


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
        elif row in RANKS or (row[-1] == "2" and without(SUITED_RANKS, row) in SUITED_RANKS):
            # The ranks are in a row, over the top as in JQKA2 or round the corner as in A2345.
            return IllegalMoveError(Reason.RUN_TOO_HIGH, kind=kind, rank=row[-1])
    return IllegalMoveError(Reason.NO_SUCH_PLAY)


def _takes_two_kickers(ranks: Ranks) -> bool:
    pairs = combinations_with_replacement(SUITED_RANKS, 2)
    plays = (PLAYS.get(ranks_of([*ranks, *kickers])) for kickers in pairs)
    return any(play and not without(play.body, ranks) for play in plays)


def _fit_a_plane(kickers: Ranks, trios: int) -> bool:
    are_singles = len(kickers) == trios and JOKERS not in kickers
    return are_singles or list(Counter(kickers).values()) == [2] * trios
