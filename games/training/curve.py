"""The learning curve: how each saved network fares against the run's first."""

import numpy as np

from games.bots.fast.batches import best_of_each, next_batch, step_all
from games.bots.fast.jit import Ints
from games.bots.fast.rows import BOMBS, TURN, WINNER
from games.bots.network import Network

from .deals import shuffled

DEALS = 3000


def compare(network: Network, opponent: Network, *, clumped: bool) -> tuple[float, float]:
    """Share of wins and mean score on duplicate deals, the same ones every time, without search."""
    rows = shuffled(DEALS, np.random.default_rng(0), clumped).unbid_openings()
    scores = np.concatenate(
        [_landlord_scores(rows, network, opponent), -_landlord_scores(rows, opponent, network)]
    )
    return float((scores > 0).mean()), float(scores.mean())


def _landlord_scores(openings: Ints, landlord: Network, peasants: Network) -> Ints:
    rows, games = openings.copy(), np.arange(len(openings))
    while len((batch := next_batch(rows, games)).games):
        games, leading = batch.games, rows[batch.games, TURN] == 0
        logits = np.empty(len(batch.moves), np.float32)
        for network, own in ((landlord, leading), (peasants, ~leading)):
            moves = np.repeat(own, batch.counts)
            seats = network.tower("seat", batch.seat_features[own])
            logits[moves] = network.move_logits(
                seats, batch.move_features[moves], batch.counts[own]
            )
        step_all(rows, games, batch.moves[best_of_each(logits, batch.counts)])
    scores: Ints = np.where(rows[:, WINNER] == 0, 2, -2) << rows[:, BOMBS]
    return scores
