"""What each network is corrected by, for a sample of one batch's lessons."""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, mse_loss

from games.bots.fast.beliefs import surprise_gradient
from games.bots.fast.jit import Ints
from games.bots.network import BID_UNIT

from .auctions import BidLessons
from .model import Model, to_numpy
from .selfplay import PlayLessons, log_softmax

CLIP = 0.2
BELIEF_WEIGHT = 0.05  # the guess shares the policy's tower, and must not crowd it


def policy_loss(model: Model, lessons: PlayLessons, sample: Ints, exploration: float) -> Tensor:
    """A stand-in whose gradient is that of the clipped policy gradient and the belief's surprise.

    The gradients by the outputs are worked out here: ragged softmaxes are slow under autograd.
    """
    counts = lessons.counts[sample]
    starts = np.cumsum(counts) - counts
    firsts = (np.cumsum(lessons.counts) - lessons.counts)[sample]
    options = np.repeat(firsts - starts, counts) + np.arange(counts.sum())
    seats = model.tower("seat", lessons.seats.index_select(0, model.indices(sample)))
    logits = model.move_logits(seats, lessons.moves.index_select(0, model.indices(options)), counts)

    logs = log_softmax(to_numpy(logits), counts)
    chances, picks = np.exp(logs), starts + lessons.picks[sample]
    ratio, advantage = np.exp(logs[picks] - lessons.log_chances[sample]), lessons.advantages[sample]
    pull = ratio * advantage * ((ratio - 1) * np.sign(advantage) < CLIP)
    entropy = -np.add.reduceat(chances * logs, starts)
    gradient = chances * (np.repeat(pull + exploration * entropy, counts) + exploration * logs)
    gradient[picks] -= pull

    leanings = model.leanings(seats)
    surprise = BELIEF_WEIGHT * surprise_gradient(lessons.splits[sample], to_numpy(leanings))
    total = (logits * model.floats(gradient)).sum() + (leanings * model.floats(surprise)).sum()
    return total / len(sample)


def critic_loss(model: Model, lessons: PlayLessons, sample: Ints) -> Tensor:
    logits, stakes = model.appraise(lessons.tables.index_select(0, model.indices(sample)))
    chances, targets = model.floats(lessons.chances[sample]), model.floats(lessons.stakes[sample])
    return _value_loss(logits, chances, stakes / 2, targets / 2)


def bidder_loss(model: Model, lessons: BidLessons, sample: Ints) -> Tensor:
    logits, scores = model.appraise_bids(lessons.features.index_select(0, model.indices(sample)))
    made = torch.arange(len(sample), device=model.device), model.indices(lessons.bids[sample])
    chances, targets = model.floats(lessons.chances[sample]), model.floats(lessons.scores[sample])
    return _value_loss(logits[made], chances, scores[made] / BID_UNIT, targets / BID_UNIT) / 10


def _value_loss(logits: Tensor, chances: Tensor, values: Tensor, targets: Tensor) -> Tensor:
    surprise = binary_cross_entropy_with_logits(logits.float(), chances)
    return surprise + mse_loss(values.float(), targets)
