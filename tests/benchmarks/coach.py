"""Measure how well the coach's chances are calibrated, and whom it blames."""

import argparse
from collections import Counter
from itertools import chain
from random import Random

import numpy as np
from tqdm import trange

from games.bots.bot import WEIGHTS
from games.bots.fast.beliefs import FAIR, UNIFORMS, determinize
from games.bots.fast.moves import moves_of
from games.bots.judging.chances import calibrated
from games.bots.judging.rewinding import each_turn, position_of
from games.bots.judging.verdicts import review
from games.bots.levels import load_master
from games.bots.positions import row_of
from games.bots.search import exact_wins
from games.training.fitting import CALIBRATED, estimates, policy_game

MASTER = load_master()
FAIR_DEALS = 400


def choices(rng):
    """Return the states of one of the policy's own games in which there was a choice of plays."""
    turns = each_turn(policy_game(MASTER, rng))
    return [state for state, _ in turns if len(state.legal_plays()) > 1]


def calibration(games):
    for rules in CALIBRATED:
        print(*rules.house_rules or ["plain"], "deals")
        found = (estimates(WEIGHTS, rules, f"check {n}") for n in trange(games, disable=None))
        tenths = [[] for _ in range(10)]
        for position, estimate, won in chain.from_iterable(found):
            chance = calibrated(MASTER.network.calibration, position, estimate)
            tenths[int(10 * chance)].append((chance, won))
        for tenth in tenths:
            predicted, actual = np.mean(tenth, axis=0)
            print(f"predicted {predicted:.3f}, actual {actual:.3f}, of {len(tenth)} choices")


def flagged_endings(games):
    """Count the plays of each kind that were seen and flagged, in endgames solved for fair deals.

    A blunder loses some of them where another play wins all. A play that wins every one that any
    other play wins is as good as the best.
    """
    rng, sampler, seen, flagged = Random(2), np.random.default_rng(2), Counter(), Counter()
    for _ in trange(games, disable=None):
        for state in choices(rng)[-4:]:
            position = position_of(state)
            row, plays = row_of(position), position.legal_plays()
            deals = determinize(row, FAIR, sampler.random((FAIR_DEALS, UNIFORMS)))
            wins = exact_wins(deals, moves_of(plays))
            if wins is None or not wins.any():
                continue
            kinds = {
                "blunders": ~wins.all(1) & wins.all(1).any(),
                "best plays": (wins == wins.max(0)).all(1),
            }
            for kind, which in kinds.items():
                if which.any():
                    play = plays[rng.choice(np.flatnonzero(which).tolist())]
                    seen[kind] += 1
                    flagged[kind] += review(MASTER, position, play).is_mistake
    return seen, flagged


def blame(games):
    seen, flagged = flagged_endings(games)
    for kind in seen:
        print(f"{kind}: {flagged[kind]} of {seen[kind]} flagged ({flagged[kind] / seen[kind]:.1%})")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["calibration", "blame"])
    parser.add_argument("--games", type=int, default=2000)
    options = parser.parse_args()
    globals()[options.what](options.games)
