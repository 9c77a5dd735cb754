"""Ask the networks about a position: how good each move looks, and where the unseen cards lie."""

import numpy as np

from .fast.batches import MoveBatch
from .fast.beliefs import (
    CASUAL_LOGITS,
    UNIFORMS,
    WILD_LOGITS,
    determinize,
    known_likelihoods,
    rewind,
)
from .fast.features import encode_determinizations
from .fast.jit import Floats, Ints
from .fast.rows import CASUAL, HAND, RECENT, TURN
from .network import Network, log_softmax

PRIOR_SAMPLES = 5  # determinizations that are weighted by likelihood, for each one that is kept
PROPOSALS = 6  # those that the split logits propose, for each sample of the prior
# The prior has seen the earlier plays too. It is flattened so that they don't count twice.
PRIOR_EXPONENT = 0.75
# People don't play as the rollout policy does, so no play rules a deal out or counts in full.
LIKELIHOOD_FLOOR, LIKELIHOOD_EXPONENT = 0.002, 0.65


class Prediction:
    """A prediction holds the policy's logits for some moves, and samples determinizations.

    `history` is the game before each of its plays, and then as it stands.
    """

    def __init__(self, network: Network, history: Ints, moves: Ints) -> None:
        self.network, self.history, self.row = network, history, history[-1]
        batch = MoveBatch(np.zeros(1, np.int64), np.array([len(moves)]), moves)
        seat, options, counts = batch.encode(self.row[None])
        self._seat = network.tower("seat", seat)
        self.logits = network.move_logits(self._seat, options, counts)

    def sample_prior(self, count: int, rng: np.random.Generator, exponent: float = 1) -> Ints:
        """Return determinizations from the belief prior, raised to `exponent`."""
        proposals, weights = self._propose(PROPOSALS * count, exponent, rng)
        deals: Ints = proposals[_resample(weights, count, rng)]
        return deals

    def sample_posterior(self, count: int, rng: np.random.Generator) -> Ints:
        """Return determinizations from the prior, weighted by the likelihood of the play so far."""
        if len(self.history) == 1:
            return self.sample_prior(count, rng)
        proposals, weights = self._propose(PROPOSALS * PRIOR_SAMPLES * count, PRIOR_EXPONENT, rng)
        kept, copies = np.unique(_resample(weights, PRIOR_SAMPLES * count, rng), return_counts=True)
        weights = copies * likelihoods(self.network, self.history, proposals[kept])
        deals: Ints = proposals[kept[_resample(weights, count, rng)]]
        return deals

    def _propose(self, count: int, power: float, rng: np.random.Generator) -> tuple[Ints, Floats]:
        """Return distinct proposals, and their importance weights under the prior to this power.

        The split logits treat each rank alone, but the cards that people keep go together. So the
        network also scores each proposal as a whole.
        """
        logits = self.network.split_logits(self._seat)[0]
        logits[:CASUAL_LOGITS] *= power
        logits[WILD_LOGITS:] *= power
        deals = determinize(self.row, logits, rng.random((count, UNIFORMS)))
        # Sorted by who is casual, and then by a hidden hand, whose top bits are its highest cards.
        after, before = (self.row[TURN] + 1) % 3, (self.row[TURN] + 2) % 3
        styles = 2 * deals[:, CASUAL + after] + deals[:, CASUAL + before]
        keys = styles << 60 | deals[:, HAND + after]
        _, firsts, copies = np.unique(keys, return_index=True, return_counts=True)
        features = encode_determinizations(deals[firsts])
        fits = self.network.determinization_logits(self._seat, features, np.array([len(firsts)]))
        return deals[firsts], copies * np.exp(power * (fits - fits.max()))


def likelihoods(network: Network, history: Ints, deals: Ints) -> Floats:
    """Return how well each determinization explains the other two players' plays and passes."""
    theirs = np.flatnonzero(history[:-1, TURN] != history[-1, TURN])
    rows, made = rewind(deals, history[theirs]), history[theirs + 1, RECENT].repeat(len(deals))
    chances, games, counts, moves = known_likelihoods(rows, made)
    logits = network.rollout_logits(*MoveBatch(games, counts, moves).encode(rows))
    is_made = moves == made[games].repeat(counts)
    chances[games] = 0  # where the move isn't listed, as when a wild was spent needlessly
    chances[games.repeat(counts)[is_made]] = np.exp(log_softmax(logits, counts)[is_made])
    logs = np.log(chances + LIKELIHOOD_FLOOR).reshape(len(theirs), len(deals)).sum(0)
    weights: Floats = np.exp(LIKELIHOOD_EXPONENT * (logs - logs.max()))
    return weights


def _resample(weights: Floats, count: int, rng: np.random.Generator) -> Ints:
    """Return indices by systematic resampling, which spreads a small sample over sorted deals."""
    totals = np.cumsum(weights)
    steps = (np.arange(count) + rng.random()) / count
    drawn: Ints = np.searchsorted(totals, steps * totals[-1])
    return drawn
