"""List all 27,471 plays, and find those that a hand can make."""

from collections.abc import Iterator
from enum import IntEnum, StrEnum
from functools import cache
from itertools import combinations, combinations_with_replacement
from typing import NamedTuple

from .cards import GUARD, JOKERS, RANKS, RUN_RANKS, SUITED_RANKS, Ranks, pack, ranks_of, unpack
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


class Grade(IntEnum):
    """A play beats any play of a lower grade. Without wilds, every bomb is hard."""

    ORDINARY = 0
    SOFT_BOMB = 1  # 软炸: one to three wilds
    HARD_BOMB = 2  # 硬炸: no wilds
    WILD_BOMB = 3  # 纯癞子炸: the four wilds
    ROCKET = 4


_GRADES = {Kind.BOMB: Grade.HARD_BOMB, Kind.ROCKET: Grade.ROCKET}


class Play(NamedTuple):
    """A play is a reading, by which it is compared and named, and the cards that it spends."""

    kind: Kind
    ranks: Ranks  # what it counts as
    body: Ranks  # those ranks without the kickers
    height: int  # the place in RANKS of the body's top rank
    spent: Ranks  # what leaves the hand
    packed: int  # the spent ranks, as `pack` gives them
    grade: Grade = Grade.ORDINARY

    @property
    def is_bomb(self) -> bool:
        return self.grade is not Grade.ORDINARY

    @property
    def notation(self) -> str:
        """Return the ranks spent, and the reading too if it differs, as in `45677=45678`."""
        return self.ranks if self.spent == self.ranks else f"{self.spent}={self.ranks}"

    def beats(self, other: "Play") -> bool:
        if self.grade is not other.grade:
            return self.grade > other.grade
        is_alike = self.kind is other.kind and len(self.ranks) == len(other.ranks)
        return is_alike and self.height > other.height

    def __reduce__(self) -> tuple[object, ...]:
        # The catalogue's plays may be compared by identity, so another process must get its own.
        if self.ranks and self.ranks not in PLAYS:
            raise MalformedError(f"{self.ranks!r} is not in the catalogue of plays")
        return _rebuilt, (self.ranks, self.spent, self.grade)


def _rebuilt(ranks: Ranks, spent: Ranks, grade: Grade) -> Play:
    play = PLAYS[ranks] if ranks else PASS
    if (spent, grade) == (play.spent, play.grade):
        return play
    return play._replace(spent=spent, packed=pack(spent), grade=grade)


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
    others = [rank for rank in SUITED_RANKS if rank not in row]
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
    height, packed, grade = RANKS.index(body[-1]), pack(body), _GRADES.get(kind, Grade.ORDINARY)
    readings = ((ranks_of(body + each), packed + pack(each)) for each in kickers)
    plays = (Play(kind, ranks, body, height, ranks, whole, grade) for ranks, whole in readings)
    return Family(packed, tuple(plays))


def _families() -> Iterator[Family]:
    for kind, shape in SHAPES.items():
        for length in shape.lengths:
            ladder = RUN_RANKS if length > 1 else RANKS if shape.width == 1 else SUITED_RANKS
            for low in range(len(ladder) - length + 1):
                row = ladder[low : low + length]
                yield _family(kind, ranks_of(row * shape.width), _kickers(shape, row))
    yield _family(Kind.ROCKET, JOKERS, iter([""]))


FAMILIES = tuple(_families())
PLAYS = {play.ranks: play for family in FAMILIES for play in family.plays}
_HEADS = {(head.kind, head.body): head for head in (family.plays[0] for family in FAMILIES)}
_ONES, _FOURS = GUARD >> 3, GUARD >> 1
_BYTES = int("0f" * 8, 16)
_BOMB_GRADES = (Grade.HARD_BOMB, *[Grade.SOFT_BOMB] * 3, Grade.WILD_BOMB)  # by its number of wilds


def made_with(reading: Play, spent: Ranks, wild: str) -> Play:
    """Return a play of the catalogue as these cards make it. They must be able to stand for it."""
    grade = _BOMB_GRADES[spent.count(wild)] if reading.kind is Kind.BOMB else reading.grade
    return _rebuilt(reading.ranks, spent, grade)


def legal_plays(hand: Ranks, to_beat: Play | None = None, wild: str = "") -> list[Play]:
    """Return every play open to a hand, once each. Unless it leads, the pass comes first.

    With wilds, every kind and body is there, but not every way to make it: see `_wild_plays`.
    """
    plays = answers(hand, to_beat, len(hand), wild)
    return [PASS, *plays] if to_beat else list(plays)


def answers(cards: Ranks, to_beat: Play | None, most: int, wild: str = "") -> Iterator[Play]:
    """Yield the plays of at most `most` of these cards that beat `to_beat`."""
    if wild and wild in cards:
        plays = _wild_plays(cards, to_beat, most, wild)
        yield from (play for play in plays if to_beat is None or play.beats(to_beat))
        return
    held = pack(cards) | GUARD
    for body, family in _worth_trying(held, most, to_beat):
        if (held - body) & GUARD == GUARD:
            for play in family:
                if (held - play.packed) & GUARD == GUARD:
                    yield play


def _wild_plays(cards: Ranks, to_beat: Play | None, most: int, wild: str) -> Iterator[Play]:
    """Yield plays that spend natural cards first, and wilds only for what those lack.

    A natural body, or a trio with one wild, comes with every choice of natural kickers. Any other
    body comes once, with the kickers that spend the fewest wilds and then leave the fewest ranks.
    """
    naturals, wilds = pack(cards.replace(wild, "")), cards.count(wild)

    def cost(play: Play) -> tuple[int, int]:
        left = _less(naturals, play.packed)
        return _wilds_needed(play.packed, naturals), ((left + 7 * _ONES) & GUARD).bit_count()

    # Any bomb is taken as soft here, so that all bombs are tried: wilds change their grades.
    rival = to_beat and (to_beat.kind, to_beat.body, min(to_beat.grade, Grade.SOFT_BOMB))
    for body, family in _families_within(most, 4, rival):
        if (lacking := _wilds_needed(body, naturals)) > wilds:
            continue
        spare = _less(naturals, body) | GUARD
        plays = [play for play in family if (spare - (play.packed - body)) & GUARD == GUARD]
        if not plays or lacking > (len(family[0].body) == 3):
            plays = [min(plays or family, key=cost)]
        for play in plays:
            used = _wilds_needed(play.packed, naturals)
            # Cards that are all wild read only as their own rank.
            if used <= wilds and (used < len(play.ranks) or play.ranks == wild * used):
                spent = play.packed - _less(play.packed, naturals) + used * pack(wild)
                yield made_with(play, unpack(spent), wild)


def _less(packed: int, gone: int) -> int:
    """Return packed cards less others, as `without` does for ranks."""
    difference = (packed | GUARD) - gone
    enough = difference & GUARD
    return difference & enough - (enough >> 3)


def _wilds_needed(wanted: int, naturals: int) -> int:
    """Return how many of the wanted cards are lacking, or more than four if a joker is."""
    lacking = _less(wanted, naturals)
    if lacking >> 4 * len(SUITED_RANKS):
        return len(RANKS)
    return ((lacking & _BYTES) + (lacking >> 4 & _BYTES)) % 255


def _worth_trying(held: int, most: int, to_beat: Play | None) -> list[Family]:
    # Adding 1 to every count sets the fours' bit of those that were three or more.
    widest = 4 if held & _FOURS else 3 if (held + _ONES) & _FOURS else 2
    return _families_within(most, widest, to_beat and (to_beat.kind, to_beat.body, to_beat.grade))


@cache
def _families_within(
    most: int, widest: int, to_beat: tuple[Kind, Ranks, Grade] | None
) -> list[Family]:
    rival = to_beat and _HEADS[to_beat[:2]]._replace(grade=to_beat[2])
    return [
        family
        for family, head in zip(FAMILIES, _HEADS.values(), strict=True)
        if len(head.ranks) <= most
        and head.body.count(head.body[0]) <= widest
        and (rival is None or head.beats(rival))
    ]
