"""Reading the play: would the others have played as they did, had they held these cards?"""

import numpy as np

from .fast.batches import encode_batch
from .fast.jit import Floats, Ints
from .fast.past import evident_chances, rewind
from .fast.rows import RECENT, TURN
from .network import Network, log_softmax

# People don't play as the mimic does. So no play rules a deal out, and each is only partly trusted.
WHIM, TRUST = 0.002, 0.65


def likelihoods(network: Network, history: Ints, worlds: Ints) -> Floats:
    """How well each deal explains all that the mover's two neighbours have played and passed."""
    theirs = np.flatnonzero(history[:-1, TURN] != history[-1, TURN])
    rows, made = rewind(worlds, history[theirs]), history[theirs + 1, RECENT].repeat(len(worlds))
    chances, games, counts, moves = evident_chances(rows, made)
    logits = network.mimic_logits(*encode_batch(rows, games, counts, moves), counts)
    chances[games] = np.exp(log_softmax(logits, counts)[moves == made[games].repeat(counts)])
    logs = np.log(chances + WHIM).reshape(len(theirs), len(worlds)).sum(0)
    weights: Floats = np.exp(TRUST * (logs - logs.max()))
    return weights
