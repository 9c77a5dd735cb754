"""The learning curve: how each saved network fares against the run's first."""

import numpy as np

from games.bots.fast.batches import best_of_each, next_choices, step_all
from games.bots.fast.jit import Ints
from games.bots.fast.rows import BOMBS, TURN, WINNER
from games.bots.network import Network

from .deals import shuffled, unbid_openings


def compare(network: Network, opponent: Network, deals: int = 3000) -> tuple[float, float]:
    """Share of wins and mean score on duplicate deals, the same ones every time, without search."""
    rows = unbid_openings(*shuffled(deals, np.random.default_rng(0)))
    scores = np.concatenate(
        [_landlord_scores(rows, network, opponent), -_landlord_scores(rows, opponent, network)]
    )
    return float((scores > 0).mean()), float(scores.mean())


def _landlord_scores(openings: Ints, landlord: Network, peasants: Network) -> Ints:
    rows, games = openings.copy(), np.arange(len(openings))
    while len((choices := next_choices(rows, games)).games):
        games, leading = choices.games, rows[choices.games, TURN] == 0
        logits = np.empty(len(choices.moves), np.float32)
        for network, own in ((landlord, leading), (peasants, ~leading)):
            moves = np.repeat(own, choices.counts)
            seats = network.tower("seat", choices.seat_features[own])
            logits[moves] = network.move_logits(
                seats, choices.move_features[moves], choices.counts[own]
            )
        step_all(rows, games, choices.moves[best_of_each(logits, choices.counts)])
    scores: Ints = np.where(rows[:, WINNER] == 0, 2, -2) << rows[:, BOMBS]
    return scores
