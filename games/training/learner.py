"""One step of training: play a batch of games, and learn from it once."""

from typing import NamedTuple

import numpy as np
import torch

from .auctions import open_games
from .losses import (
    Choices,
    belief_loss,
    bidder_loss,
    critic_loss,
    doubler_loss,
    mimic_loss,
    policy_loss,
    studied,
)
from .model import Model
from .selfplay import play_games

DEALS_A_BATCH, STEPS_A_BATCH = 1536, 3


class Pace(NamedTuple):
    learning_rate: float
    exploration: float


# Over a run, the pace falls in a line from one of the first two to the last.
FROM_NOTHING, FROM_WEIGHTS, AT_THE_END = Pace(2e-3, 0.11), Pace(6e-4, 0.05), Pace(2e-5, 0.02)


class Learner:
    def __init__(self, model: Model, rng: np.random.Generator, pace: Pace) -> None:
        torch.set_num_threads(1)
        self.model, self.rng, self.first_pace = model, rng, pace
        self.optimisers = model.optimisers()

    def learn_batch(self, done: float) -> int:
        """`done` is the share of the run that is behind. Returns the number of games played."""
        model = self.model
        with torch.no_grad():
            rows, bids, doubles = open_games(model, DEALS_A_BATCH, self.rng)
            plays = play_games(model, rows, self.rng)
        lessons = studied(plays, self.rng), len(plays.picks), len(bids.picks), len(doubles.picks)
        samples = [np.array_split(self.rng.permutation(each), STEPS_A_BATCH) for each in lessons]
        rate, exploration = (
            float(np.interp(done, (0, 1), ends))
            for ends in zip(self.first_pace, AT_THE_END, strict=True)
        )
        for play_sample, table_sample, bid_sample, double_sample in zip(*samples, strict=True):
            choices = Choices.of(model, plays, play_sample)
            seats = model.tower("seat", choices.seats)
            logits = model.move_logits(seats, choices.moves, choices.counts)
            loss = policy_loss(model, choices, logits, exploration)
            loss += mimic_loss(model, choices, logits)
            loss += belief_loss(model, seats, plays.rows[play_sample], self.rng)
            loss += critic_loss(model, plays, table_sample)
            loss += bidder_loss(model, bids, bid_sample)
            loss += doubler_loss(model, doubles, double_sample)
            torch.autograd.backward(loss)
            torch.nn.utils.clip_grad_norm_(model.weights.values(), 1.0)
            for optimiser in self.optimisers:
                for group in optimiser.param_groups:
                    group["lr"] = rate * group["haste"]
                optimiser.step()
                optimiser.zero_grad()
        return len(rows)
