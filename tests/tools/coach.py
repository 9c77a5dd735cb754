"""How well the coach's chances are calibrated, and whom it blames."""

import argparse
from collections import Counter, defaultdict
from dataclasses import replace
from random import Random

import numpy as np
from tqdm import trange

from games.bots.bot import Level, as_move
from games.bots.fast.beliefs import DICE, FAIR, sample_worlds
from games.bots.fast.moves import MOVE_OF
from games.bots.judging.chances import DEPTH, Trial, adjust_odds, calibrated, role_of
from games.bots.judging.verdicts import review
from games.bots.levels import WEIGHTS, load_bot
from games.bots.positions import row_of
from games.bots.search import exact_wins
from games.bots.weights import Calibration, Weights
from games.engine.bidding import Mode
from games.engine.dealing import Shuffle
from games.engine.rules import Rules
from games.engine.scoring import settle
from games.engine.state import State
from games.engine.view import View

MASTER = load_bot(Level.MASTER)
DEALS, FAIR_DEALS = 32, 400


def bot_game(rng, clumped=False):
    """Each state of the card play with its choice, and the result. The network plays alone."""
    while True:
        rules = Rules(rng.choice(list(Mode)), clumped=clumped)
        state, choices = State.start(Shuffle(str(rng.random()), ()).deal(rules), rules), []
        while (seat := state.turn) is not None:
            view = View.of(state, seat)
            choice = MASTER.choose(view.position, rng, effort=0)
            if view.bottom and len(state.legal_plays()) > 1:
                choices.append((state, choice))
            state = state.apply(seat, as_move(choice, view))
        if settlement := settle(state):
            return choices, settlement


def estimates(games, seed, clumped):
    """For a third of all choices: the position, the coach's estimate, and whether it won."""
    rng = Random(seed)
    for _ in trange(games, disable=None):
        choices, settlement = bot_game(rng, clumped)
        for state, play in choices:
            if rng.random() < 1 / 3:
                position = View.of(state, state.turn).position
                chance = Trial(MASTER.network, position).estimates([play], DEALS, DEPTH)[play]
                yield position, chance, settlement.scores[position.seat] > 0


def fit(games):
    """Stores in the weights the calibration that best foretells these games."""
    by_role = defaultdict(list)
    for clumped in (False, True):
        for position, estimate, won in estimates(games, 0, clumped):
            by_role[role_of(position)].append((estimate, won))
    _, best = min(fitted(by_role, sharpness / 100) for sharpness in range(60, 121))
    replace(Weights.read(WEIGHTS), calibration=best).write(WEIGHTS)
    print(best)


def fitted(by_role, sharpness):
    """The squared error that is left, and the factors that make each role's mean estimate true."""
    factors, best, error = np.arange(30, 200) / 100, {}, 0
    for role, found in by_role.items():
        estimates, wins = np.array(found).T
        chances = adjust_odds(estimates, sharpness, factors[:, None])
        nearest = np.abs(chances.mean(1) - wins.mean()).argmin()
        best[role] = float(factors[nearest])
        error += ((chances[nearest] - wins) ** 2).sum()
    return error, Calibration(**best, sharpness=sharpness)


def calibration(games):
    for clumped in (False, True):
        print("clumped deals" if clumped else "plain deals")
        tenths = [[] for _ in range(10)]
        for position, estimate, won in estimates(games, 1, clumped):
            chance = calibrated(MASTER.network.calibration, position, estimate)
            tenths[int(10 * chance)].append((chance, won))
        for tenth in tenths:
            predicted, actual = np.mean(tenth, axis=0)
            print(f"predicted {predicted:.3f}, actual {actual:.3f}, of {len(tenth)} choices")


def flagged_endings(games):
    """How many plays of each kind were seen and flagged, in endgames solved for fair deals.

    A blunder loses some of them where another play wins all. A play that wins every one that any
    other play wins is as good as the best.
    """
    rng, dice, seen, flagged = Random(2), np.random.default_rng(2), Counter(), Counter()
    for _ in trange(games, disable=None):
        for state, _ in bot_game(rng)[0][-4:]:
            position = View.of(state, state.turn).position
            row, plays = row_of(position), position.legal_plays()
            worlds = sample_worlds(row, FAIR, dice.random((FAIR_DEALS, DICE)))
            wins = exact_wins(worlds, np.array([MOVE_OF[play.ranks] for play in plays]))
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
    parser.add_argument("what", choices=["fit", "calibration", "blame"])
    parser.add_argument("--games", type=int, default=2000)
    options = parser.parse_args()
    globals()[options.what](options.games)
