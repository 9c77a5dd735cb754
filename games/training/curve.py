"""Record the learning curve: how each saved network fares against the run's first."""

from pathlib import Path

import numpy as np
from tqdm import tqdm

from games.bots.fast.batches import MoveBatch, best_of_each, roll_out
from games.bots.fast.jit import Ints
from games.bots.fast.rows import BOMBS, TURN, WINNER
from games.bots.fast.solver import FOREVER
from games.bots.network import Network
from games.bots.weights import Weights

from .deals import shuffled

DEALS = 3000
# Each curve's shares of clumped deals and of wild ones.
CURVES = {"curve.csv": (0, 0), "curve-clumped.csv": (1, 0), "curve-wild.csv": (0, 1)}


def extend_curves(latest: Path, first: Path, hours: float, games: int) -> None:
    """Add a row to each curve, from greedy play on duplicate deals that are always the same."""
    ours, theirs = Network(Weights.read(latest)), Network(Weights.read(first))
    for name, shares in CURVES.items():
        rows = shuffled(DEALS, np.random.default_rng(0), *shares).unbid_openings()
        scores = np.concatenate(
            [_landlord_scores(rows, ours, theirs), -_landlord_scores(rows, theirs, ours)]
        )
        wins, score = (scores > 0).mean(), scores.mean()
        with latest.with_name(name).open("a") as curve:
            if not curve.tell():
                print("cpu_hours,games,share_of_wins,mean_score", file=curve)
            print(f"{hours:.2f},{games},{wins:.3f},{score:.2f}", file=curve)
        tqdm.write(f"{name}: {latest.name} wins {wins:.3f}, scoring {score:+.2f}")


def _landlord_scores(openings: Ints, landlord: Network, peasants: Network) -> Ints:
    def best_moves(rows: Ints, batch: MoveBatch) -> Ints:
        seats, options, counts = batch.encode(rows)
        logits, is_landlord = np.empty(len(options), np.float32), rows[batch.games, TURN] == 0
        for network, own in ((landlord, is_landlord), (peasants, ~is_landlord)):
            own_moves = own.repeat(counts)
            logits[own_moves] = network.policy_logits(seats[own], options[own_moves], counts[own])
        moves: Ints = batch.moves[best_of_each(logits, counts)]
        return moves

    rows = openings.copy()
    roll_out(rows, best_moves, FOREVER)
    scores: Ints = np.where(rows[:, WINNER] == 0, 2, -2) << rows[:, BOMBS]
    return scores
