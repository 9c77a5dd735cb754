"""Take one step of training: play a batch of games, and learn from it once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch

from games.bots.fast.beliefs import WILD_LOGITS
from games.bots.fast.features import PLAIN_BID
from games.bots.weights import OLDER_INPUTS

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


# Over a run, the rates fall linearly from one of these three to AT_THE_END.
FROM_NOTHING, FROM_WEIGHTS, WILD_ONLY = Rates(2e-3, 0.11), Rates(6e-4, 0.05), Rates(6e-3, 0.06)
AT_THE_END = Rates(2e-5, 0.02)
WILD_BID = PLAIN_BID + 6  # the bidder's input that says that a rank will be wild


class Learner:
    """A learner trains all the networks together, on games that they play against themselves."""

    WILD_SHARE = 0.33  # of the games

    def __init__(self, model: Model, rng: np.random.Generator, rates: Rates) -> None:
        torch.set_num_threads(1)
        self.model, self.rng, self.first_rates = model, rng, rates
        self.optimisers = self._optimisers()

    def learn_batch(self, done: float) -> int:
        """Learn from a new batch, with `done` of the run behind. Return how many games it had."""
        model = self.model
        with torch.no_grad():
            rows, bids, doubles = open_games(model, DEALS_A_BATCH, self.rng, self.WILD_SHARE)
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
            self._step(rate)
        return len(rows)

    def _optimisers(self) -> list[torch.optim.Optimizer]:
        return self.model.optimisers()

    def _step(self, rate: float, scales: Sequence[float] = LEARNING_RATE_SCALES) -> None:
        """Follow the gradient. `scales` multiply the rate, for each of an optimiser's groups."""
        torch.nn.utils.clip_grad_norm_(self.model.weights.values(), 1.0)
        for optimiser in self.optimisers:
            for group, scale in zip(optimiser.param_groups, scales, strict=True):
                group["lr"] = rate * scale
            optimiser.step()
            optimiser.zero_grad()


class WildLearner(Learner):
    """This learner trains only the weights of the wilds' own inputs and outputs.

    Games without wilds don't use those, and so are played exactly as before. With nothing to
    forget, it can learn at ten times the usual rate.
    """

    WILD_SHARE = 1.0
    OUTPUTS = ("seat.leanings.weight", "seat.leanings.bias")
    # Each first layer, and where its inputs for wilds begin.
    INPUTS = {f"{name}.weight": at for name, at in (OLDER_INPUTS[4] | {"bid.0": WILD_BID}).items()}

    def _optimisers(self) -> list[torch.optim.Optimizer]:
        """Return Adam, since Muon or a weight decay would move the rest of each matrix too."""
        weights = self.model.weights
        for name, weight in weights.items():
            weight.requires_grad_(name in (*self.INPUTS, *self.OUTPUTS))
        rollout = [name for name in self.INPUTS if name.startswith("mimic.")]
        others = [name for name in self.INPUTS if name not in rollout]
        groups = [[weights[name] for name in names] for names in (others, rollout, self.OUTPUTS)]
        return [torch.optim.Adam([{"params": group} for group in groups], betas=(0.9, 0.99))]

    def _step(self, rate: float, scales: Sequence[float] = (1, 2, 0.2)) -> None:
        weights = self.model.weights
        for name, weight in weights.items():
            if weight.grad is not None and name in self.INPUTS:
                weight.grad[:, : self.INPUTS[name]] = 0
            elif weight.grad is not None:
                weight.grad[:WILD_LOGITS] = 0
        super()._step(rate, scales)
        # A unit's largest weight sets its step of quantisation, which must not change either.
        for name, first in self.INPUTS.items():
            limits = weights[name].data[:, :first].abs().amax(1, keepdim=True)
            weights[name].data[:, first:].clamp_(-limits, limits)
