"""Model a casual player, who leads from the lowest card and answers as cheaply as possible.

Many people play so. Training seats some, and the search assumes one where the play suggests it.
"""

from .hands import at_least, estimate_plays, hash_mix, lowest_rank, natural
from .jit import Ints, jit
from .moves import PASS, is_bomb, spent_by, wilds_in
from .rows import HAND, TOP, TOP_BY, TURN, WILD

# How often it does each of these, in per cent of the turns on which it could.
SLIPS, OVERTAKES_PARTNER, BOMBS_OPPONENT = 6, 70, 50


@jit
def casual_move(row: Ints, moves: Ints) -> int:
    """Return one of two or more legal moves. A hash of the cards is its random source."""
    noise = hash_mix(row[TOP] * 3 + row[TURN], 1)
    for cards in row[HAND : HAND + 3]:
        noise = hash_mix(noise, cards)
    noise >>= 8
    habit, often = _habit(row, moves)
    if noise % 100 < SLIPS and spent_by(habit) != row[HAND + row[TURN]]:
        return int(moves[noise // 100 % len(moves)])
    return habit if noise // 100 % 100 < often else PASS


@jit
def casual_chance(row: Ints, moves: Ints, move: int) -> float:
    """Return the probability that a casual player makes this one of two or more legal moves."""
    habit, often = _habit(row, moves)
    slips = SLIPS / 100 * (spent_by(habit) != row[HAND + row[TURN]])
    by_habit = often * (move == habit) + (100 - often) * (move == PASS)
    return float(slips / len(moves) + (1 - slips) * by_habit / 100)


@jit
def _habit(row: Ints, moves: Ints) -> tuple[int, int]:
    """Return a casual player's usual move, and the per cent chance of it rather than a pass."""
    hand = row[HAND + row[TURN]]
    for move in moves:
        if spent_by(move) == hand:
            return int(move), 100
    if row[TOP] == PASS:
        return _lowest_lead(hand, row[WILD], moves), 100
    cheapest = int(moves[1])
    for move in moves[2:]:
        if wilds_in(move) < wilds_in(cheapest) and not is_bomb(move):
            cheapest = move
    if row[TURN] and row[TOP_BY]:
        return cheapest, 0 if is_bomb(cheapest) else OVERTAKES_PARTNER
    return cheapest, BOMBS_OPPONENT if is_bomb(cheapest) else 100


@jit
def _lowest_lead(hand: int, wild: int, moves: Ints) -> int:
    """Return the lead with the hand's lowest natural card that leaves the fewest plays."""
    lowest = lowest_rank(at_least(natural(hand, wild), 1))
    best, fewest = PASS, 99
    for move in moves:
        if at_least(spent_by(move), 1) & lowest:
            plays = estimate_plays(natural(hand - spent_by(move), wild), 0, 0, 0)[0]
            plays += 2 * wilds_in(move)
            if plays < fewest:
                best, fewest = move, plays
    return best
