"""Compute each network's loss on a minibatch of self-play samples."""

from typing import NamedTuple, Self

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, mse_loss

from games.bots.architecture import BID_UNIT, ROLLOUT_TEMPERATURE
from games.bots.fast.beliefs import UNIFORMS, log_loss_gradient, with_negatives
from games.bots.fast.features import encode_determinizations
from games.bots.fast.jit import Floats, Ints
from games.bots.network import log_softmax

from .auctions import ScoreSamples
from .model import Model, to_numpy
from .selfplay import PlaySamples

CLIP = 0.2
# A choice is always kept if other moves had this much probability, and never less often than this.
ALWAYS_KEPT, LEAST_KEPT = 0.08, 0.08
DOUBLE_UNIT = 3
BELIEF_WEIGHT = 0.05  # the belief prior shares the policy's tower, and must not crowd it
DISTILLATION_WEIGHT = 0.1  # small, as all the gradients are clipped together
CONTRASTED, CONTRASTED_SHARE = 8, 0.1  # the true deal and its negatives, for this share of choices


def subsample(samples: PlaySamples, rng: np.random.Generator) -> Ints:
    """Return the choices to learn from: about half, which hold nearly all of the gradient."""
    return np.flatnonzero(rng.random(len(samples.picks)) < _keep_chances(samples.log_chances))


def _keep_chances(log_chances: Floats) -> Floats:
    """Return how likely each choice is to be kept. The less sure the policy was, the likelier."""
    chances: Floats = np.clip((1 - np.exp(log_chances)) / ALWAYS_KEPT, LEAST_KEPT, 1)
    return chances


class Choices(NamedTuple):
    """These choices are one minibatch for the policy. `picks` are indices into `moves`."""

    seats: Tensor
    moves: Tensor
    counts: Ints
    picks: Ints
    log_chances: Floats
    advantages: Floats
    move_advantages: Floats  # as in `PlaySamples`

    @classmethod
    def of(cls, model: Model, samples: PlaySamples, batch: Ints) -> Self:
        counts = samples.counts[batch]
        starts = np.cumsum(counts) - counts
        firsts = (np.cumsum(samples.counts) - samples.counts)[batch]
        options = np.repeat(firsts - starts, counts) + np.arange(counts.sum())
        return cls(
            samples.seats.index_select(0, model.indices(batch)),
            samples.moves.index_select(0, model.indices(options)),
            counts,
            starts + samples.picks[batch],
            samples.log_chances[batch],
            samples.advantages[batch],
            samples.move_advantages[options],
        )


def policy_loss(model: Model, choices: Choices, logits: Tensor, entropy_bonus: float) -> Tensor:
    """Return a surrogate loss whose gradient is PPO's clipped policy gradient.

    The gradient by the logits is worked out here: ragged softmaxes are slow under autograd.
    """
    counts, picks = choices.counts, choices.picks
    logs = log_softmax(to_numpy(logits), counts)
    chances = np.exp(logs)
    ratio = np.exp(logs[picks] - choices.log_chances)
    is_unclipped = (ratio - 1) * np.sign(choices.advantages) < CLIP
    pull = ratio * choices.advantages * is_unclipped
    # What the search found, and the entropy, are known for every move, and need no sampling.
    gains = choices.move_advantages - entropy_bonus * logs
    mean_gains = np.add.reduceat(chances * gains, np.cumsum(counts) - counts)
    gradient = chances * (np.repeat(pull + mean_gains, counts) - gains)
    gradient[picks] -= pull
    weights = 1 / _keep_chances(choices.log_chances)  # each stands for those left out
    return (logits * model.floats(gradient * np.repeat(weights / weights.sum(), counts))).sum()


def distillation_loss(model: Model, choices: Choices, policy_logits: Tensor) -> Tensor:
    """Return a surrogate for the rollout policy's cross-entropy against the softened policy."""
    logits = model.rollout_logits(choices.seats, choices.moves, choices.counts)
    own = np.exp(log_softmax(to_numpy(logits), choices.counts))
    wanted = np.exp(log_softmax(to_numpy(policy_logits / ROLLOUT_TEMPERATURE), choices.counts))
    return DISTILLATION_WEIGHT * (logits * model.floats(own - wanted)).sum() / len(choices.counts)


def belief_loss(model: Model, seats: Tensor, rows: Ints, rng: np.random.Generator) -> Tensor:
    """Return the log loss of the true split, plus that of picking the true deal among negatives."""
    splits = model.split_logits(seats)
    guessed = to_numpy(splits)
    split = (splits * model.floats(log_loss_gradient(rows, guessed))).sum()

    few = int(len(rows) * CONTRASTED_SHARE) + 1
    deals = with_negatives(rows[:few], guessed, rng.random((few, CONTRASTED - 1, UNIFORMS)))
    features = model.inputs(encode_determinizations(deals))
    logits = model.determinization_logits(seats[:few], features, np.full(few, CONTRASTED))
    contrastive = -logits.float().view(few, CONTRASTED).log_softmax(1)[:, 0].sum()
    return BELIEF_WEIGHT * (split + contrastive) / len(rows)


def critic_loss(model: Model, samples: PlaySamples, batch: Ints) -> Tensor:
    logits, stakes = model.evaluate(samples.tables.index_select(0, model.indices(batch)))
    chances, targets = model.floats(samples.chances[batch]), model.floats(samples.stakes[batch])
    return _value_loss(logits, chances, stakes / 2, targets / 2)


def bidder_loss(model: Model, samples: ScoreSamples, batch: Ints) -> Tensor:
    logits, scores = model.evaluate_bids(samples.features[model.indices(batch)])
    return _score_loss(model, samples, batch, logits, scores, BID_UNIT)


def doubler_loss(model: Model, samples: ScoreSamples, batch: Ints) -> Tensor:
    logits, scores = model.evaluate_doubles(samples.features[model.indices(batch)])
    return _score_loss(model, samples, batch, logits, scores, DOUBLE_UNIT)


def _score_loss(
    model: Model, samples: ScoreSamples, batch: Ints, logits: Tensor, scores: Tensor, unit: float
) -> Tensor:
    made = torch.arange(len(batch), device=model.device), model.indices(samples.picks[batch])
    chances, targets = model.floats(samples.chances[batch]), model.floats(samples.scores[batch])
    return _value_loss(logits[made], chances, scores[made] / unit, targets / unit) / 10


def _value_loss(logits: Tensor, chances: Tensor, values: Tensor, targets: Tensor) -> Tensor:
    log_loss = binary_cross_entropy_with_logits(logits.float(), chances)
    return log_loss + mse_loss(values.float(), targets)
