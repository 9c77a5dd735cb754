"""Sample determinizations, and replay earlier turns in them for likelihood weighting.

The network gives a split logit for each rank and each number of it that the next player may hold.
Among splits of the right size, one's weight is its number of deals times e^(sum of its logits), so
logits of zero are a fair shuffle. Two more logits say whether each other player is casual.
"""

import numpy as np
from numpy.typing import NDArray

from .casual import casual_chance
from .hands import count, size
from .jit import Floats, Ints, jit
from .moves import MOST_MOVES
from .rows import CASUAL, HAND, PLAYED, TURN, WILD, known_bottom, moves_now, sees_all

# Five logits for each rank come first, then two for casual play, then five for the wild rank.
CASUAL_LOGITS, WILD_LOGITS, SPLIT_LOGITS = 75, 77, 82
UNIFORMS = 15 + 2  # random numbers for one determinization
FAIR = np.array([0] * 75 + [-np.inf] * 2 + [0] * 5, np.float32)  # a shuffle, and nobody casual
_CHOOSE = np.array(
    [[1, 0, 0, 0, 0], [1, 1, 0, 0, 0], [1, 2, 1, 0, 0], [1, 3, 3, 1, 0], [1, 4, 6, 4, 1]], float
)
Doubles = NDArray[np.float64]


@jit
def _hidden_split(row: Ints) -> tuple[int, int]:
    """Return the cards whose holder the mover can't know, and the next player's share of them."""
    after, before = (row[TURN] + 1) % 3, (row[TURN] + 2) % 3
    known = 0
    if row[TURN]:
        known = row[HAND] if sees_all(row) else known_bottom(row)
    hidden = row[HAND + after] + row[HAND + before] - known
    return hidden, row[HAND + after] - (known if after == 0 else 0)


@jit
def _first_logit(rank: int, wild: int) -> int:
    return WILD_LOGITS if rank == wild else 5 * rank


@jit
def _weigh(hidden: int, wanted: int, wild: int, logits: Floats) -> tuple[Doubles, Doubles]:
    """Return each rank's weights, and the total weight of taking n cards from each rank upwards."""
    weights, totals = np.zeros((15, 5)), np.zeros((16, wanted + 1))
    totals[15, 0] = 1
    for rank in range(14, -1, -1):
        copies = count(hidden, rank)
        for taken in range(copies + 1):
            weight = _CHOOSE[copies, taken] * np.exp(
                float(logits[_first_logit(rank, wild) + taken])
            )
            weights[rank, taken] = weight
            for cards in range(taken, wanted + 1):
                totals[rank, cards] += weight * totals[rank + 1, cards - taken]
    return weights, totals


@jit
def _casual_chance(logits: Floats, other: int) -> float:
    return float(1 / (1 + np.exp(-logits[CASUAL_LOGITS + other])))


@jit
def determinize(row: Ints, logits: Floats, uniforms: Doubles) -> Ints:
    """Return a copy of the game for each row of `uniforms`, with the hidden cards dealt anew."""
    hidden, share = _hidden_split(row)
    weights, totals = _weigh(hidden, size(share), row[WILD], logits)
    deals = np.empty((len(uniforms), len(row)), np.int64)
    for index, deal in enumerate(deals):
        dealt, wanted = 0, size(share)
        for rank in range(15):
            target, taken = uniforms[index, rank] * totals[rank, wanted], 0
            for option in range(min(count(hidden, rank), wanted) + 1):
                weight = weights[rank, option] * totals[rank + 1, wanted - option]
                if weight > 0 and target >= 0:
                    taken = option
                    target -= weight
            dealt += taken << 4 * rank
            wanted -= taken
        for column, value in enumerate(row):
            deal[column] = value
        deal[HAND + (row[TURN] + 1) % 3] += dealt - share
        deal[HAND + (row[TURN] + 2) % 3] -= dealt - share
        for other in range(2):
            is_casual = uniforms[index, 15 + other] < _casual_chance(logits, other)
            deal[CASUAL + (row[TURN] + 1 + other) % 3] = is_casual
    return deals


@jit
def with_negatives(rows: Ints, logits: Floats, uniforms: Doubles) -> Ints:
    """Return each true game followed by determinizations of it, for a contrastive loss."""
    deals = rows[np.repeat(np.arange(len(rows)), uniforms.shape[1] + 1)]
    for index, row in enumerate(rows):
        for offset, negative in enumerate(determinize(row, logits[index], uniforms[index])):
            for column, value in enumerate(negative):
                deals[index * (uniforms.shape[1] + 1) + offset + 1, column] = value
    return deals


@jit
def log_loss_gradient(rows: Ints, logits: Floats) -> Floats:
    """Return the gradient of -log P(the true split): the expected counts less the true ones."""
    gradient = np.zeros_like(logits)
    for index, row in enumerate(rows):
        hidden, share = _hidden_split(row)
        wanted = size(share)
        weights, totals = _weigh(hidden, wanted, row[WILD], logits[index])
        reach = np.zeros((16, wanted + 1))
        reach[0, wanted] = 1 / totals[0, wanted]
        for rank in range(15):
            for taken in range(count(hidden, rank) + 1):
                chance = 0.0
                for cards in range(taken, wanted + 1):
                    weight = reach[rank, cards] * weights[rank, taken]
                    reach[rank + 1, cards - taken] += weight
                    chance += weight * totals[rank + 1, cards - taken]
                logit = _first_logit(rank, row[WILD]) + taken
                gradient[index, logit] = chance - (taken == count(share, rank))
        for other in range(2):
            truth = row[CASUAL + (row[TURN] + 1 + other) % 3]
            gradient[index, CASUAL_LOGITS + other] = _casual_chance(logits[index], other) - truth
    return gradient


@jit
def rewind(deals: Ints, turns: Ints) -> Ints:
    """Return each deal as it stood at each of `turns`, of which only public columns are read."""
    rows = turns[np.repeat(np.arange(len(turns)), len(deals))]
    for index, row in enumerate(rows):
        deal = deals[index % len(deals)]
        for player in range(3):
            played_since = deal[PLAYED + player] - row[PLAYED + player]
            row[HAND + player] = deal[HAND + player] + played_since
            row[CASUAL + player] = deal[CASUAL + player]
    return rows


@jit
def known_likelihoods(rows: Ints, made: Ints) -> tuple[Floats, Ints, Ints, Ints]:
    """Return the probability of each move made, where it was forced or its player is casual.

    Also return the other games and their legal moves, which the rollout policy must be asked about.
    """
    chances = np.ones(len(rows), np.float32)
    games, counts = np.empty(len(rows), np.int64), np.empty(len(rows), np.int64)
    moves = np.empty(len(rows) * MOST_MOVES, np.int64)
    found = total = 0
    for game, row in enumerate(rows):
        options = moves_now(row, moves[total:])
        if options == 1:
            continue
        if row[CASUAL + row[TURN]]:
            chances[game] = casual_chance(row, moves[total : total + options], made[game])
        else:
            games[found], counts[found] = game, options
            found += 1
            total += options
    return chances, games[:found], counts[:found], moves[:total]
