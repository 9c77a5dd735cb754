"""Take one step of training: play a batch of games, and learn from it once."""

from typing import NamedTuple

import numpy as np
import torch

from .auctions import open_games
from .losses import (
    Choices,
    belief_loss,
    bidder_loss,
    critic_loss,
    distillation_loss,
    doubler_loss,
    policy_loss,
    subsample,
)
from .model import LEARNING_RATE_SCALES, Model
from .selfplay import play_games

DEALS_A_BATCH, STEPS_A_BATCH = 1536, 3


class Rates(NamedTuple):
    learning_rate: float
    entropy_bonus: float


# Over a run, the rates fall linearly from one of the first two to the last.
FROM_NOTHING, FROM_WEIGHTS, AT_THE_END = Rates(2e-3, 0.11), Rates(6e-4, 0.05), Rates(2e-5, 0.02)


class Learner:
    """A learner trains all the networks together, on games that they play against themselves."""

    def __init__(self, model: Model, rng: np.random.Generator, rates: Rates) -> None:
        torch.set_num_threads(1)
        self.model, self.rng, self.first_rates = model, rng, rates
        self.optimisers = model.optimisers()

    def learn_batch(self, done: float) -> int:
        """Learn from a new batch, with `done` of the run behind. Return how many games it had."""
        model = self.model
        with torch.no_grad():
            rows, bids, doubles = open_games(model, DEALS_A_BATCH, self.rng)
            plays = play_games(model, rows, self.rng)
        pools = subsample(plays, self.rng), len(plays.picks), len(bids.picks), len(doubles.picks)
        minibatches = [np.array_split(self.rng.permutation(each), STEPS_A_BATCH) for each in pools]
        rate, entropy_bonus = (
            float(np.interp(done, (0, 1), ends))
            for ends in zip(self.first_rates, AT_THE_END, strict=True)
        )
        for of_plays, of_tables, of_bids, of_doubles in zip(*minibatches, strict=True):
            choices = Choices.of(model, plays, of_plays)
            seats = model.tower("seat", choices.seats)
            logits = model.move_logits(seats, choices.moves, choices.counts)
            loss = policy_loss(model, choices, logits, entropy_bonus)
            loss += distillation_loss(model, choices, logits)
            loss += belief_loss(model, seats, plays.rows[of_plays], self.rng)
            loss += critic_loss(model, plays, of_tables)
            loss += bidder_loss(model, bids, of_bids)
            loss += doubler_loss(model, doubles, of_doubles)
            torch.autograd.backward(loss)
            torch.nn.utils.clip_grad_norm_(model.weights.values(), 1.0)
            for optimiser in self.optimisers:
                for group, scale in zip(optimiser.param_groups, LEARNING_RATE_SCALES, strict=True):
                    group["lr"] = rate * scale
                optimiser.step()
                optimiser.zero_grad()
        return len(rows)
