"""Split a hand into few plays, and price each option by what it does to that split."""

from collections import Counter
from collections.abc import Callable, Iterator
from enum import IntEnum
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from games.engine.cards import (
    GUARD,
    JOKERS,
    RANKS,
    RUN_RANKS,
    SUITED_RANKS,
    Ranks,
    pack,
    ranks_of,
    without,
)
from games.engine.plays import PASS, PLAYS, Kind, Play, legal_plays, made_with
from games.engine.position import PlayPosition

Groups = tuple[Ranks, ...]
Split = tuple[Play, ...]
ACE, TWO = RANKS.index("A"), RANKS.index("2")
_SHORTEST_RUNS = ((1, 5), (2, 3), (3, 2))


class Harm(IntEnum):
    NONE = 0
    SPLITS_GROUP = 1
    SPLITS_BOMB = 2
    SPENDS_BOMB = 3


class Option(NamedTuple):
    play: Play
    harm: Harm
    extra_plays: int  # how many more the rest takes than it would after a harmless play


@lru_cache(maxsize=4096)
def groups(hand: Ranks) -> Groups:
    """Return the hand as runs, trios, pairs, singles and whole bombs, without kickers."""
    bombs = bombs_in(hand)
    return (*_split(without(hand, "".join(bombs)))[1], *bombs)


def bombs_in(hand: Ranks) -> Groups:
    fours = tuple(rank * 4 for rank in dict.fromkeys(hand) if rank * 4 in hand)
    return (*fours, JOKERS) if JOKERS in hand else fours


def bomb_plays(hand: Ranks, wild: str) -> list[Play]:
    """Return bombs that the hand can play one after another. Wilds join its largest groups."""
    if not wild:
        return [PLAYS[ranks] for ranks in bombs_in(hand)]
    bombs = [made_with(PLAYS[ranks], ranks, wild) for ranks in bombs_in(hand)]
    counts = Counter(without(hand, "".join(bombs_in(hand)))[::-1])
    wilds = counts.pop(wild, 0)
    for rank, held in counts.most_common():
        if rank not in JOKERS and held + wilds >= 4:
            wilds -= 4 - held
            spent = ranks_of(rank * held + wild * (4 - held))
            bombs.append(made_with(PLAYS[rank * 4], spent, wild))
    return bombs


def plays_needed(hand: Ranks) -> int:
    """Return how many plays the groups take once each trio carries a single or a pair."""
    parts = [PLAYS[group] for group in groups(hand)]
    trios = sum(len(part.ranks) // 3 for part in parts if part.kind in (Kind.TRIO, Kind.PLANE))
    return len(parts) - min(trios, sum(part.kind in (Kind.SINGLE, Kind.PAIR) for part in parts))


def options(hand: Ranks, to_beat: Play | None) -> list[Option]:
    """Return one play for each body that the hand can put down, with its least useful kickers."""
    plays = [play for play in legal_plays(hand, to_beat) if play is not PASS]
    families = groupby(plays, key=lambda play: (play.kind, play.body))
    return [_price(hand, list(family), leading=to_beat is None) for _, family in families]


def ranked_options(position: PlayPosition) -> list[Option]:
    """Return the seat's options, the cheapest first."""
    last_card = any(position.cards_left(seat) == 1 for seat in position.opponents)
    leading = position.to_beat is None

    def order(option: Option) -> tuple[int, ...]:
        play = option.play
        # With an opponent on one card, singles come after the other plays, and from the top.
        risky = last_card and play.kind is Kind.SINGLE
        return (
            play.spent != position.hand,
            max(option.harm, Harm.SPLITS_GROUP) if risky else option.harm,
            risky,
            -play.height if risky else option.extra_plays,
            # With two plays to go, the longer is the harder to beat, so it goes first.
            -len(play.ranks) * (leading and without(position.hand, play.spent) in PLAYS),
            _lead_height(play) if leading else play.height,
            -len(play.ranks),
        )

    if not (wild := position.wild) or wild not in position.hand:
        return sorted(options(position.hand, position.to_beat), key=order)
    naturals = position.hand.replace(wild, "")
    return sorted([*options(naturals, position.to_beat), *_wild_options(position)], key=order)


def _wild_options(position: PlayPosition) -> Iterator[Option]:
    """Yield an option for each body that spends wilds. It is harmless if each wild saves a play."""
    wild, naturals = position.wild, position.hand.replace(position.wild, "")
    plays = (play for play in position.legal_plays() if wild in play.spent)
    for _, family in groupby(plays, key=lambda play: (play.kind, play.body)):
        play = min(family, key=lambda play: _kicker_cost(play, groups(naturals)))
        rest = without(naturals, play.spent)
        extra = max(plays_needed(rest) + 1 - plays_needed(naturals) + play.spent.count(wild), 0)
        if play.is_bomb:
            yield Option(play, Harm.SPENDS_BOMB, play.spent.count(wild))
        elif bombs_in(rest) != bombs_in(naturals):
            yield Option(play, Harm.SPLITS_BOMB, extra)
        else:
            yield Option(play, Harm.SPLITS_GROUP if extra else Harm.NONE, extra)


def _lead_height(play: Play) -> int:
    """Return the height of a lead's lowest card, or of its body if that is one high rank."""
    return (
        play.height
        if play.height >= ACE and len(set(play.body)) == 1
        else RANKS.index(play.spent[0])
    )


def _price(hand: Ranks, family: list[Play], *, leading: bool) -> Option:
    body, planned = family[0].body, groups(hand)
    # A leader has dozens of bodies to choose from, too many to plan the rest after each.
    rest = planned if leading else groups(without(hand, body))
    extra = int(body not in planned) if leading else max(len(rest) - len(planned) + 1, 0)
    play = min(family, key=lambda play: _kicker_cost(play, rest))
    if play.is_bomb:
        return Option(play, Harm.SPENDS_BOMB, 0)
    extra += sum(kicker not in rest for kicker in _kickers(play))
    if any(rank in play.spent for bomb in bombs_in(hand) for rank in bomb):
        return Option(play, Harm.SPLITS_BOMB, extra)
    return Option(play, Harm.SPLITS_GROUP if extra else Harm.NONE, extra)


def _kickers(play: Play) -> list[Ranks]:
    if play.ranks == play.body:
        return []
    return [rank * copies for rank, copies in Counter(without(play.ranks, play.body)).items()]


def _kicker_cost(play: Play, rest: Groups) -> int:
    cost = 0
    for kicker in _kickers(play):
        height = RANKS.index(kicker[0])
        cost += len(kicker) * (height + 4 * (height >= TWO))
        if kicker[0] * 4 in rest or (kicker in JOKERS and JOKERS in rest):
            cost += 100
        elif kicker not in rest:
            cost += 20 if kicker * 2 in rest else 30
    return cost


@lru_cache(maxsize=16384)
def _split(hand: Ranks) -> tuple[int, Groups]:
    """Return the least cost and its split, by trying each group that the lowest card can join."""
    if not hand:
        return 0, ()
    splits = []
    for group in _groups_of_lowest(hand):
        cost, rest = _split(without(hand, group))
        splits.append((cost + _cost(group), (group, *rest)))
    return min(splits)


def _groups_of_lowest(hand: Ranks) -> Iterator[Ranks]:
    lowest = hand[0]
    yield lowest * hand.count(lowest)
    for width, shortest in _SHORTEST_RUNS:
        run = ""
        for rank in RUN_RANKS[RANKS.index(lowest) :]:
            if rank * width not in hand:
                break
            run += rank
            if len(run) >= shortest:
                yield ranks_of(run * width)


def _cost(group: Ranks) -> int:
    """Return about ten for each lead that a group needs, less for a trio, which carries a card."""
    play = PLAYS[group]
    if play.kind in (Kind.TRIO, Kind.PLANE):
        return 10 - 7 * (len(group) // 3)
    if play.kind in (Kind.SINGLE, Kind.PAIR):
        return 12 - max(play.height - 6, 0) - (play.kind is Kind.PAIR)
    return 10


def fewest_plays(hand: Ranks, wild: str) -> int | None:
    """Return the exact number of plays that empty a hand. `plays_needed` is a quick estimate.

    With several wilds there are too many ways to try, and the answer is None.
    """
    if not wild or wild not in hand:
        return len(_shortest(hand, lambda play: False) or ())
    if hand.count(wild) > 1:
        return None
    hands = (ranks_of(hand.replace(wild, rank)) for rank in SUITED_RANKS)
    return min(len(_shortest(each, lambda play: False) or ()) for each in hands)


def run_out(hand: Ranks, can_be_beaten: Callable[[Play], bool], wild: str) -> Split | None:
    """Return the fewest plays of which only the last can be beaten, or None if there are none."""
    split = _shortest(hand, can_be_beaten, wild)
    return split and tuple(sorted(split, key=can_be_beaten))


def _shortest(hand: Ranks, is_weak: Callable[[Play], bool], wild: str = "") -> Split | None:
    """Return the shortest split that has at most one weak play, or None if there is none."""
    plays_of_lowest = lowest_card_plays(hand, wild)

    @cache
    def split(rest: int, weak_left: int) -> Split | None:
        if weak_left < 0:
            return None
        if not rest:
            return ()
        splits = (
            (play, *others)
            for play in plays_of_lowest(rest)
            if (others := split(rest - play.packed, weak_left - is_weak(play))) is not None
        )
        return min(splits, key=len, default=None)

    return split(pack(hand), 1)


def lowest_card_plays(hand: Ranks, wild: str) -> Callable[[int], Iterator[Play]]:
    """Return a function that yields the plays in a packed part of the hand with its lowest card.

    That card must go into some play, so a search for splits need try no others. With wilds, a
    split may be missed: each play spends natural cards first, whatever the other plays need.
    """
    by_lowest: dict[int, list[Play]] = {}
    for play in legal_plays(hand, wild=wild):
        by_lowest.setdefault(_lowest(play.packed), []).append(play)
    return lambda rest: (
        play for play in by_lowest[_lowest(rest)] if ((rest | GUARD) - play.packed) & GUARD == GUARD
    )


def _lowest(packed: int) -> int:
    return ((packed & -packed).bit_length() - 1) // 4
