"""One step of training: play a batch of games, and learn from it once."""

import numpy as np
import torch

from .auctions import deal_and_bid
from .losses import belief_loss, bidder_loss, critic_loss, policy_loss
from .model import Model
from .selfplay import play_games

DEALS_A_BATCH = 768
CHOICES_A_STEP = 4000
LEARNING_RATE = (2e-3, 2e-5)  # each falls in a line from the first to the second
EXPLORATION = (0.11, 0.02)


class Learner:
    def __init__(self, model: Model, rng: np.random.Generator) -> None:
        torch.set_num_threads(1)
        self.model, self.rng, self.optimisers = model, rng, model.optimisers()

    def learn_batch(self, done: float) -> int:
        """`done` is the share of the run that is behind. Returns the number of games played."""
        model = self.model
        with torch.no_grad():
            rows, bids = deal_and_bid(model, DEALS_A_BATCH, self.rng)
            plays = play_games(model, rows, self.rng)
        steps = max(round(len(plays.counts) / CHOICES_A_STEP), 1)
        play_samples = np.array_split(self.rng.permutation(len(plays.counts)), steps)
        bid_samples = np.array_split(self.rng.permutation(len(bids.bids)), steps)
        rate, exploration = (
            float(np.interp(done, (0, 1), x)) for x in (LEARNING_RATE, EXPLORATION)
        )
        for play_sample, bid_sample in zip(play_samples, bid_samples, strict=True):
            seats = model.tower("seat", plays.seats.index_select(0, model.indices(play_sample)))
            loss = policy_loss(model, seats, plays, play_sample, exploration)
            loss += belief_loss(model, seats, plays.rows[play_sample], self.rng)
            loss += critic_loss(model, plays, play_sample) + bidder_loss(model, bids, bid_sample)
            torch.autograd.backward(loss)
            torch.nn.utils.clip_grad_norm_(model.weights.values(), 1.0)
            for optimiser in self.optimisers:
                optimiser.param_groups[0]["lr"] = rate
                optimiser.step()
                optimiser.zero_grad()
        return len(rows)
