"""Measure what the belief prior and likelihood weighting are worth to the search.

For each choice in bot games, the policy's two best plays are tried in sampled deals, and in the
true one. Better samples come nearer to the truth: in the chance of winning, and in which play is
the better.
"""

import argparse
from random import Random

import numpy as np
from tqdm import trange

from games.bots.fast.beliefs import FAIR, UNIFORMS, determinize
from games.bots.fast.moves import moves_of
from games.bots.judging.chances import GreedyRollouts
from games.bots.positions import history_of
from games.bots.prediction import Prediction
from games.engine.cards import pack, ranks_of
from games.engine.view import View

from .coach import MASTER, choices

DEALS, DEPTH = 32, 2


def errors(state, rng):
    """Yield the error and the regret for a fair shuffle, the prior and the posterior."""
    position = View.of(state, state.turn).position
    history = history_of(position)
    row = history[-1]
    moves = moves_of(position.legal_plays())
    prediction = Prediction(MASTER.network, history, moves)
    best = moves[np.argsort(-prediction.logits)[:2]]
    true = row.copy()
    true[:3] = [pack(ranks_of(state.hands[(state.landlord + n) % 3])) for n in range(3)]
    truth = GreedyRollouts(MASTER.network).try_moves(true[None], best, DEPTH)
    for deals in (
        determinize(row, FAIR, rng.random((DEALS, UNIFORMS))),
        prediction.sample_prior(DEALS, rng),
        prediction.sample_posterior(DEALS, rng),
    ):
        values = GreedyRollouts(MASTER.network).try_moves(deals, best, DEPTH)
        regret = truth.utilities.max() - truth.utilities[values.utilities.mean(1).argmax(), 0]
        yield abs(values.chances[0].mean() - truth.chances[0, 0]), regret


def main(games):
    rng, sampler = Random(3), np.random.default_rng(3)
    found = np.array(
        [
            np.mean([list(errors(state, sampler)) for state in choices(rng)], axis=0)
            for _ in trange(games, disable=None)
        ]
    )
    for name, (fair, prior, weighted) in zip(
        ("error in the chance", "regret"), found.T, strict=True
    ):
        gain, margin = (prior - weighted).mean(), 1.96 * (prior - weighted).std() / games**0.5
        print(f"{name}: {fair.mean():.4f} shuffled, {prior.mean():.4f} from the prior,", end=" ")
        print(f"{weighted.mean():.4f} weighted, a gain of {gain:.4f} ± {margin:.4f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=300)
    main(parser.parse_args().games)
