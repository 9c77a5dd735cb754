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
    hand = row[HAND + row[TURN]]
    for move in moves:
        if CARDS[move] == hand:
            return int(move)
    dice = stir(row[TOP] * 3 + row[TURN], 1)
    for cards in row[HAND : HAND + 3]:
        dice = stir(dice, cards)
    dice >>= 8
    if dice % 100 < SLIPS:
        return int(moves[dice // 100 % len(moves)])
    if row[TOP] == PASS:
        return _lowest_lead(hand, moves)
    cheapest, roll = int(moves[1]), dice // 100 % 100
    if row[TURN] and row[TOP_BY]:
        return cheapest if roll < OVERTAKES_PARTNER and not is_bomb(cheapest) else PASS
    return cheapest if roll < BOMBS_OPPONENT or not is_bomb(cheapest) else PASS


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
