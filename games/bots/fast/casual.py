"""A casual player: sheds from the lowest card up, and answers as cheaply as it can, without a plan.

Many people play so. Training seats some, and the search imagines them where the play suggests it.
"""

from .hands import at_least, lowest_rank, stir, survey
from .jit import Ints, jit
from .moves import CARDS, PASS, is_bomb
from .rows import HAND, TOP, TOP_BY, TURN

# Each in a hundred turns on which it could.
SLIPS, OVERTAKES_PARTNER, BOMBS_OPPONENT = 6, 70, 50


@jit
def casual_move(row: Ints, moves: Ints) -> int:
    """One of two or more legal moves. The cards serve as its dice, so a game repeats itself."""
    dice = stir(row[TOP] * 3 + row[TURN], 1)
    for cards in row[HAND : HAND + 3]:
        dice = stir(dice, cards)
    dice >>= 8
    habit, often = _habit(row, moves)
    if dice % 100 < SLIPS and CARDS[habit] != row[HAND + row[TURN]]:
        return int(moves[dice // 100 % len(moves)])
    return habit if dice // 100 % 100 < often else PASS


@jit
def casual_chance(row: Ints, moves: Ints, move: int) -> float:
    """How often it would make this one of two or more legal moves."""
    habit, often = _habit(row, moves)
    slips = SLIPS / 100 * (CARDS[habit] != row[HAND + row[TURN]])
    by_habit = often * (move == habit) + (100 - often) * (move == PASS)
    return float(slips / len(moves) + (1 - slips) * by_habit / 100)


@jit
def _habit(row: Ints, moves: Ints) -> tuple[int, int]:
    """The play that comes to its mind, and how often in a hundred it makes that and not a pass."""
    hand = row[HAND + row[TURN]]
    for move in moves:
        if CARDS[move] == hand:
            return int(move), 100
    if row[TOP] == PASS:
        return _lowest_lead(hand, moves), 100
    cheapest = int(moves[1])
    if row[TURN] and row[TOP_BY]:
        return cheapest, 0 if is_bomb(cheapest) else OVERTAKES_PARTNER
    return cheapest, BOMBS_OPPONENT if is_bomb(cheapest) else 100


@jit
def _lowest_lead(hand: int, moves: Ints) -> int:
    """The play with the hand's lowest card that leaves the fewest plays."""
    lowest = lowest_rank(at_least(hand, 1))
    best, fewest = PASS, 99
    for move in moves:
        if at_least(CARDS[move], 1) & lowest:
            plays = survey(hand - CARDS[move], 0, 0, 0)[0]
            if plays < fewest:
                best, fewest = move, plays
    return best
