"""What reading the others' bids and plays is worth to the search.

For each choice in bot games, the policy's two best plays are tried in sampled deals, and in the
true one. Better samples come nearer to the truth: in the chance of winning, and in which play is
the better.
"""

import argparse
from random import Random

import numpy as np
from tqdm import trange

from games.bots.fast.beliefs import DICE, FAIR, sample_worlds
from games.bots.fast.moves import MOVE_OF
from games.bots.judging.play_outs import PlayOuts
from games.bots.positions import history_of
from games.bots.prediction import Prediction
from games.engine.cards import pack, ranks_of
from games.engine.view import View

from .coach import MASTER, bot_game

WORLDS, DEPTH = 32, 2


def errors(state, rng):
    """For a fair shuffle, a glance and a reading: the error in the chance, and the regret."""
    position = View.of(state, state.turn).position
    history = history_of(position)
    row = history[-1]
    moves = np.array([MOVE_OF[play.ranks] for play in position.legal_plays()])
    prediction = Prediction(MASTER.network, history, moves)
    best = moves[np.argsort(-prediction.logits)[:2]]
    true = row.copy()
    true[:3] = [pack(ranks_of(state.hands[(state.landlord + n) % 3])) for n in range(3)]
    truth = PlayOuts(MASTER.network).try_moves(true[None], best, DEPTH)
    for worlds in (
        sample_worlds(row, FAIR, rng.random((WORLDS, DICE))),
        prediction.glance_worlds(WORLDS, rng),
        prediction.read_worlds(WORLDS, rng),
    ):
        trials = PlayOuts(MASTER.network).try_moves(worlds, best, DEPTH)
        regret = truth.worths.max() - truth.worths[trials.worths.mean(1).argmax(), 0]
        yield abs(trials.chances[0].mean() - truth.chances[0, 0]), regret


def main(games):
    rng, dice = Random(3), np.random.default_rng(3)
    found = np.array(
        [
            np.mean([list(errors(state, dice)) for state, _ in bot_game(rng)[0]], axis=0)
            for _ in trange(games, disable=None)
        ]
    )
    for name, (fair, glanced, read) in zip(("error in the chance", "regret"), found.T, strict=True):
        gain, margin = (glanced - read).mean(), 1.96 * (glanced - read).std() / games**0.5
        print(f"{name}: {fair.mean():.4f} shuffled, {glanced.mean():.4f} at a glance,", end=" ")
        print(f"{read.mean():.4f} read, a gain of {gain:.4f} ± {margin:.4f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=300)
    main(parser.parse_args().games)
