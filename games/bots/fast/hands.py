"""Do arithmetic on packed hands. A mask has the low bit of each chosen rank's count set."""

from games.engine.cards import DECK_RANKS, GUARD, JOKERS, RANKS, RUN_RANKS, pack

from .jit import jit, recursive_jit

DECK = pack(DECK_RANKS)
ROCKET = pack(JOKERS)
EVERY_RANK = pack(RANKS)
RUNNABLE = pack(RUN_RANKS)
NO_WILD = len(RANKS)  # the wild rank of a game without wilds: no hand holds any
_MIX = 0x1E3779B97F4A7C15


@jit
def hash_mix(key: int, value: int) -> int:
    """Return a hash with one more value mixed into it."""
    key = (key ^ value) * _MIX
    return key ^ (key >> 29 & 0x7FFFFFFFF)


@jit
def count(hand: int, rank: int) -> int:
    return hand >> 4 * rank & 15


@jit
def holds(hand: int, cards: int) -> bool:
    return ((hand | GUARD) - cards) & GUARD == GUARD


@jit
def at_least(hand: int, copies: int) -> int:
    return (hand + (8 - copies) * EVERY_RANK) >> 3 & EVERY_RANK


@jit
def popcount(mask: int) -> int:
    return mask * EVERY_RANK >> 56 & 15


@jit
def size(hand: int) -> int:
    ones, twos, fours = hand & EVERY_RANK, hand >> 1 & EVERY_RANK, hand >> 2 & EVERY_RANK
    return popcount(ones) + 2 * popcount(twos) + 4 * popcount(fours)


@jit
def less(hand: int, gone: int) -> int:
    """Return a hand less some cards, ignoring any that it lacks."""
    difference = (hand | GUARD) - gone
    enough = difference & GUARD
    return difference & enough - (enough >> 3)


@jit
def natural(hand: int, wild: int) -> int:
    """Return a hand without its wilds."""
    return hand - (count(hand, wild) << 4 * wild)


@jit
def wilds_needed(wanted: int, naturals: int) -> int:
    """Return how many of the wanted cards are lacking, or more than four if a joker is."""
    lacking = less(wanted, naturals)
    return NO_WILD if lacking & ROCKET * 15 else size(lacking)


@jit
def soft_bombs(hand: int, wild: int) -> tuple[int, int]:
    """Return how many soft bombs a hand can play in all, and the highest one's height, or -1."""
    wilds, naturals = count(hand, wild), natural(hand, wild) & ~(ROCKET * 15)
    bombs, left = 0, wilds
    for held in (3, 2, 1):
        made = min(
            popcount(at_least(naturals, held) - at_least(naturals, held + 1)), left // (4 - held)
        )
        bombs, left = bombs + made, left - made * (4 - held)
    ranks = at_least(naturals, max(4 - wilds, 1)) - at_least(naturals, 4)
    return bombs, popcount(below_top(ranks)) if ranks else -1


@jit
def bomb_count(hand: int) -> int:
    return popcount(at_least(hand, 4)) + (hand & ROCKET == ROCKET)


@jit
def lowest_rank(mask: int) -> int:
    return mask & -mask


@jit
def below_top(mask: int) -> int:
    """Return a mask of the ranks that this mask's highest rank beats."""
    for shift in (4, 8, 16, 32):
        mask |= mask >> shift
    return mask >> 4


@jit
def beatable(rival: int, other: int, copies: int) -> int:
    """Return a mask of the ranks at which either rival can beat a group of this many cards."""
    return below_top(at_least(rival, copies) | at_least(other, copies))


@jit
def run_starts(hand: int, width: int, length: int) -> int:
    mask = at_least(hand, width) & RUNNABLE
    for _ in range(length - 1):
        mask &= mask >> 4
    return mask


@jit
def _estimate_without_runs(hand: int, rival: int, other: int) -> tuple[int, int]:
    bombs = bomb_count(hand)
    if hand & ROCKET == ROCKET:
        hand -= ROCKET
    singles = at_least(hand, 1) - at_least(hand, 2)
    pairs = at_least(hand, 2) - at_least(hand, 3)
    trios = at_least(hand, 3) - at_least(hand, 4)
    chained = trios & (trios & RUNNABLE) >> 4
    carried = popcount(trios)
    plays = max(popcount(singles | pairs) - carried, 0) + carried - popcount(chained) + bombs
    weak_singles = popcount(singles & beatable(rival, other, 1))
    weak_pairs = popcount(pairs & beatable(rival, other, 2))
    lone_trios = trios & ~chained & ~(chained << 4)
    weak_trios = popcount(lone_trios & beatable(rival, other, 3))
    return plays, max(weak_singles + weak_pairs - carried, 0) + weak_trios


@recursive_jit("UniTuple(i8, 2)(i8, i8, i8, i8)")
def estimate_plays(hand: int, rival: int, other: int, lowest: int) -> tuple[int, int]:
    """Return about the fewest plays that empty a hand, and the fewest that rivals could beat.

    Runs are taken out from rank `lowest` upwards, so that each set of runs is tried once.
    """
    plays, weak = _estimate_without_runs(hand, rival, other)
    for width, shortest in ((1, 5), (2, 3)):
        starts = run_starts(hand, width, shortest) >> 4 * lowest << 4 * lowest
        while starts:
            low = popcount((lowest_rank(starts) - 1) & EVERY_RANK)
            starts -= lowest_rank(starts)
            rest = hand
            for length in range(1, 13 - low):
                if count(hand, low + length - 1) < width:
                    break
                rest -= width << 4 * (low + length - 1)
                if length >= shortest:
                    answers = run_starts(rival, width, length) | run_starts(other, width, length)
                    rest_plays, rest_weak = estimate_plays(rest, rival, other, low)
                    plays = min(plays, rest_plays + 1)
                    is_beatable = (answers >> 4 * (low + 1)) != 0
                    weak = min(weak, rest_weak + is_beatable)
    return plays, weak


@jit
def plays_with_wilds(naturals: int, wilds: int, plays: int) -> int:
    """Return `plays`, the estimate for the natural cards, or fewer if wilds can fill a straight.

    A second wild in the straight is counted as a play, since it is then of no other use.
    """
    present, tried = at_least(naturals, 1), 0
    for low in range(8):
        gaps = (0x11111 << 4 * low) & ~present
        if gaps != tried and 0 < popcount(gaps) <= min(wilds, 2):
            plays = min(plays, estimate_plays(naturals + gaps, 0, 0, 0)[0] + popcount(gaps) - 1)
            tried = gaps
    return plays
