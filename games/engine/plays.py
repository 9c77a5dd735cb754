"""List all 27,471 plays, and find those that a hand can make."""

from collections.abc import Iterator
from enum import StrEnum
from functools import cache
from itertools import combinations, combinations_with_replacement
from typing import NamedTuple

from .cards import GUARD, JOKERS, RANKS, RUN_RANKS, Ranks, pack, ranks_of
from .errors import MalformedError


class Kind(StrEnum):
    PASS = "pass"
    SINGLE = "single"
    PAIR = "pair"
    TRIO = "trio"
    TRIO_SINGLE = "trio_single"
    TRIO_PAIR = "trio_pair"
    STRAIGHT = "straight"
    PAIR_RUN = "pair_run"
    PLANE = "plane"
    PLANE_SINGLES = "plane_singles"
    PLANE_PAIRS = "plane_pairs"
    FOUR_SINGLES = "four_singles"
    FOUR_PAIRS = "four_pairs"
    BOMB = "bomb"
    ROCKET = "rocket"


_BOMBS = (Kind.BOMB, Kind.ROCKET)


class Play(NamedTuple):
    """A play is a reading, by which it is compared and named, and the cards that it spends."""

    kind: Kind
    ranks: Ranks  # what it counts as
    body: Ranks  # those ranks without the kickers
    height: int  # the place in RANKS of the body's top rank
    spent: Ranks  # what leaves the hand
    packed: int  # the spent ranks, as `pack` gives them

    @property
    def is_bomb(self) -> bool:
        return self.kind in _BOMBS

    def beats(self, other: "Play") -> bool:
        if self.kind is other.kind:
            return len(self.ranks) == len(other.ranks) and self.height > other.height
        return self.is_bomb and other.kind is not Kind.ROCKET

    def __reduce__(self) -> tuple[object, ...]:
        # Plays are compared by identity, so another process must get its own catalogue's.
        if self != PASS and self != PLAYS.get(self.ranks):
            raise MalformedError(f"{self.ranks!r} is not in the catalogue of plays")
        return _listed, (self.ranks,)


def _listed(ranks: Ranks) -> Play:
    return PLAYS[ranks] if ranks else PASS


PASS = Play(Kind.PASS, "", "", -1, "", 0)


class Shape(NamedTuple):
    """A shape has `width` cards of each rank in a row, and kickers for each of those ranks."""

    width: int
    lengths: range = range(1, 2)
    singles: int = 0
    pairs: int = 0


SHAPES = {
    Kind.SINGLE: Shape(1),
    Kind.PAIR: Shape(2),
    Kind.TRIO: Shape(3),
    Kind.TRIO_SINGLE: Shape(3, singles=1),
    Kind.TRIO_PAIR: Shape(3, pairs=1),
    Kind.STRAIGHT: Shape(1, range(5, 13)),
    Kind.PAIR_RUN: Shape(2, range(3, 11)),
    Kind.PLANE: Shape(3, range(2, 7)),
    Kind.PLANE_SINGLES: Shape(3, range(2, 6), singles=1),
    Kind.PLANE_PAIRS: Shape(3, range(2, 5), pairs=1),
    Kind.FOUR_SINGLES: Shape(4, singles=2),
    Kind.FOUR_PAIRS: Shape(4, pairs=2),
    Kind.BOMB: Shape(4),
}


class Family(NamedTuple):
    """A family's plays differ only in their kickers, so a hand without the body skips them all."""

    packed_body: int
    plays: tuple[Play, ...]


def _kickers(shape: Shape, row: str) -> Iterator[str]:
    others = [rank for rank in RANKS[:13] if rank not in row]
    if shape.pairs:
        yield from ("".join(pairs) * 2 for pairs in combinations(others, shape.pairs * len(row)))
        return
    low, high = RANKS.index(row[0]), RANKS.index(row[-1])
    lengthening = RUN_RANKS[max(low - 1, 0) : high + 2]
    barred = ["BB", "RR", JOKERS, *(rank * (3 if rank in lengthening else 4) for rank in others)]
    for choice in combinations_with_replacement([*others, *JOKERS], shape.singles * len(row)):
        kickers = "".join(choice)
        if not any(map(kickers.__contains__, barred)):
            yield kickers


def _family(kind: Kind, body: Ranks, kickers: Iterator[str]) -> Family:
    height, packed = RANKS.index(body[-1]), pack(body)
    readings = ((ranks_of(body + each), packed + pack(each)) for each in kickers)
    plays = (Play(kind, ranks, body, height, ranks, whole) for ranks, whole in readings)
    return Family(packed, tuple(plays))


def _families() -> Iterator[Family]:
    for kind, shape in SHAPES.items():
        for length in shape.lengths:
            ladder = RUN_RANKS if length > 1 else RANKS if shape.width == 1 else RANKS[:13]
            for low in range(len(ladder) - length + 1):
                row = ladder[low : low + length]
                yield _family(kind, ranks_of(row * shape.width), _kickers(shape, row))
    yield _family(Kind.ROCKET, JOKERS, iter([""]))


FAMILIES = tuple(_families())
PLAYS = {play.ranks: play for family in FAMILIES for play in family.plays}
_HEADS = {(head.kind, head.body): head for head in (family.plays[0] for family in FAMILIES)}
_FOURS = GUARD >> 1


def legal_plays(hand: Ranks, to_beat: Play | None = None) -> list[Play]:
    """Return every play open to a hand, once each. Unless it leads, the pass comes first."""
    plays = answers(hand, to_beat, len(hand))
    return [PASS, *plays] if to_beat else list(plays)


def answers(cards: Ranks, to_beat: Play | None, most: int) -> Iterator[Play]:
    """Yield the plays of at most `most` of these cards that beat `to_beat`."""
    held = pack(cards) | GUARD
    for body, family in _worth_trying(held, most, to_beat):
        if (held - body) & GUARD == GUARD:
            for play in family:
                if (held - play.packed) & GUARD == GUARD:
                    yield play


def _worth_trying(held: int, most: int, to_beat: Play | None) -> list[Family]:
    # Adding 1 to every count sets the fours' bit of those that were three or more.
    widest = 4 if held & _FOURS else 3 if (held + (_FOURS >> 2)) & _FOURS else 2
    return _families_within(most, widest, (to_beat.kind, to_beat.body) if to_beat else None)


@cache
def _families_within(most: int, widest: int, to_beat: tuple[Kind, Ranks] | None) -> list[Family]:
    return [
        family
        for family, head in zip(FAMILIES, _HEADS.values(), strict=True)
        if len(head.ranks) <= most
        and head.body.count(head.body[0]) <= widest
        and (to_beat is None or head.beats(_HEADS[to_beat]))
    ]
