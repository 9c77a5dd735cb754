"""Runs all the compiled code under every rule. `test_compiling` does so with bounds checks on."""

import numpy as np
import pytest

from games.bots.bot import Level
from games.bots.fast.batches import next_batch, step_all
from games.bots.fast.beliefs import SPLIT_LOGITS, UNIFORMS, log_loss_gradient, with_negatives
from games.bots.fast.features import (
    BID_CODES,
    BID_FEATURES,
    encode_bids,
    encode_determinizations,
    encode_doubles,
    encode_tables,
)
from games.bots.fast.moves import PLAYS, is_bomb
from games.bots.fast.rows import CASUAL, FACTOR
from games.bots.fast.solver import solve
from games.bots.levels import load_bot
from games.bots.prediction import likelihoods
from games.bots.search import MoveEvaluator
from games.engine.cards import pack
from games.training.deals import shuffled

GAMES = 300


def main():
    with pytest.raises(IndexError):
        is_bomb(len(PLAYS))
    rng = np.random.default_rng(0)
    deals = shuffled(GAMES, rng, clumped_share=0.5, wild_share=0.5)
    deals.hands[0] = [*map(pack, ("3456789TTTJJJQQQK", "33344455566677788", "8999TJQKAAA2222BR"))]
    deals.bottoms[0] = pack("KKA")  # the hand with the most leads
    codes = rng.integers(BID_CODES, size=(GAMES, 3))
    bids = np.zeros((GAMES, BID_FEATURES), np.uint8)
    encode_bids(deals.hands[:, 0].copy(), codes, rng.integers(2, size=(GAMES, 4)), bids)

    rows = deals.openings(np.zeros(GAMES, np.int64), codes)
    rows[:, FACTOR : FACTOR + 3] = rng.choice([(0, 0, 0), (2, 1, 2), (4, 2, 2)], GAMES)
    rows[1:, CASUAL : CASUAL + 3] = rng.random((GAMES - 1, 3)) < 0.2
    for player in range(3):
        encode_doubles(rows, player)

    games, network = np.arange(GAMES), load_bot(Level.MASTER).network
    while len(games := (batch := next_batch(rows, games)).games):
        logits = rng.standard_normal((len(games), SPLIT_LOGITS), np.float32)
        log_loss_gradient(rows[games], logits)
        encode_determinizations(
            with_negatives(rows[games], logits, rng.random((len(games), 2, UNIFORMS)))
        )
        encode_tables(rows, games)
        solve(rows[games], 20_000)
        MoveEvaluator(network, rng, 100).try_moves(rows[games[:1]], batch.moves[: batch.counts[0]])
        made = batch.moves[batch.starts + rng.integers(batch.counts)]
        turn = rows[games[0]].copy()
        step_all(rows, games, made)
        for casual in (0, 1):
            world = rows[games[:1]]
            world[:, CASUAL : CASUAL + 3] = casual
            likelihoods(network, np.array([turn, rows[games[0]]]), world)
    print("bounds are checked, and none was overstepped")


if __name__ == "__main__":
    main()
