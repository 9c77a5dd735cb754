"""What each network is corrected by, for a sample of one batch's lessons."""

from typing import NamedTuple, Self

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, mse_loss

from games.bots.architecture import BID_UNIT, MIMIC_TEMPERATURE
from games.bots.fast.batches import encode_worlds
from games.bots.fast.beliefs import DICE, line_ups, surprise_gradient
from games.bots.fast.jit import Floats, Ints
from games.bots.network import log_softmax

from .auctions import ScoreLessons
from .model import Model, to_numpy
from .selfplay import PlayLessons

CLIP = 0.2
DOUBTFUL, LEAST_STUDIED = 0.35, 0.08
DOUBLE_UNIT = 3
BELIEF_WEIGHT = 0.05  # the guess shares the policy's tower, and must not crowd it
MIMIC_WEIGHT = 0.1  # small, as all the gradients are clipped together
LINE_UP, LINE_UP_SHARE = 8, 0.1  # deals among which the true one is picked, for so many choices


def studied(lessons: PlayLessons, rng: np.random.Generator) -> Ints:
    """The choices to learn from: about a third, which hold nearly all of the policy's gradient."""
    return np.flatnonzero(rng.random(len(lessons.picks)) < _study_chances(lessons.log_chances))


def _study_chances(log_chances: Floats) -> Floats:
    """A pick teaches the policy in proportion to the chance that it wouldn't be made."""
    chances: Floats = np.clip((1 - np.exp(log_chances)) / DOUBTFUL, LEAST_STUDIED, 1)
    return chances


class Choices(NamedTuple):
    """A sample of choices. `picks` are indices into `moves`."""

    seats: Tensor
    moves: Tensor
    counts: Ints
    picks: Ints
    log_chances: Floats
    advantages: Floats

    @classmethod
    def of(cls, model: Model, lessons: PlayLessons, sample: Ints) -> Self:
        counts = lessons.counts[sample]
        starts = np.cumsum(counts) - counts
        firsts = (np.cumsum(lessons.counts) - lessons.counts)[sample]
        options = np.repeat(firsts - starts, counts) + np.arange(counts.sum())
        return cls(
            lessons.seats.index_select(0, model.indices(sample)),
            lessons.moves.index_select(0, model.indices(options)),
            counts,
            starts + lessons.picks[sample],
            lessons.log_chances[sample],
            lessons.advantages[sample],
        )


def policy_loss(model: Model, choices: Choices, logits: Tensor, exploration: float) -> Tensor:
    """A stand-in whose gradient is the clipped policy gradient.

    The gradient by the logits is worked out here: ragged softmaxes are slow under autograd.
    """
    counts, picks = choices.counts, choices.picks
    logs = log_softmax(to_numpy(logits), counts)
    chances = np.exp(logs)
    ratio = np.exp(logs[picks] - choices.log_chances)
    is_unclipped = (ratio - 1) * np.sign(choices.advantages) < CLIP
    pull = ratio * choices.advantages * is_unclipped
    entropy = -np.add.reduceat(chances * logs, np.cumsum(counts) - counts)
    gradient = chances * (np.repeat(pull + exploration * entropy, counts) + exploration * logs)
    gradient[picks] -= pull
    weights = 1 / _study_chances(choices.log_chances)  # each stands for those left out
    return (logits * model.floats(gradient * np.repeat(weights / weights.sum(), counts))).sum()


def mimic_loss(model: Model, choices: Choices, policy_logits: Tensor) -> Tensor:
    """A stand-in for the mimic's surprise at the policy's choices."""
    logits = model.mimic_logits(choices.seats, choices.moves, choices.counts)
    own = np.exp(log_softmax(to_numpy(logits), choices.counts))
    wanted = np.exp(log_softmax(to_numpy(policy_logits / MIMIC_TEMPERATURE), choices.counts))
    return MIMIC_WEIGHT * (logits * model.floats(own - wanted)).sum() / len(choices.counts)


def belief_loss(model: Model, seats: Tensor, rows: Ints, rng: np.random.Generator) -> Tensor:
    """The surprise at the true split of the unseen cards, and at the true deal in a line-up."""
    leanings = model.leanings(seats)
    guessed = to_numpy(leanings)
    split = (leanings * model.floats(surprise_gradient(rows, guessed))).sum()

    few = int(len(rows) * LINE_UP_SHARE) + 1
    worlds = line_ups(rows[:few], guessed, rng.random((few, LINE_UP - 1, DICE)))
    features = model.inputs(encode_worlds(worlds))
    logits = model.world_logits(seats[:few], features, np.full(few, LINE_UP))
    line_up = -logits.float().view(few, LINE_UP).log_softmax(1)[:, 0].sum()
    return BELIEF_WEIGHT * (split + line_up) / len(rows)


def critic_loss(model: Model, lessons: PlayLessons, sample: Ints) -> Tensor:
    logits, stakes = model.appraise(lessons.tables.index_select(0, model.indices(sample)))
    chances, targets = model.floats(lessons.chances[sample]), model.floats(lessons.stakes[sample])
    return _value_loss(logits, chances, stakes / 2, targets / 2)


def bidder_loss(model: Model, lessons: ScoreLessons, sample: Ints) -> Tensor:
    logits, scores = model.appraise_bids(lessons.features[model.indices(sample)])
    return _score_loss(model, lessons, sample, logits, scores, BID_UNIT)


def doubler_loss(model: Model, lessons: ScoreLessons, sample: Ints) -> Tensor:
    logits, scores = model.appraise_doubles(lessons.features[model.indices(sample)])
    return _score_loss(model, lessons, sample, logits, scores, DOUBLE_UNIT)


def _score_loss(
    model: Model, lessons: ScoreLessons, sample: Ints, logits: Tensor, scores: Tensor, unit: float
) -> Tensor:
    made = torch.arange(len(sample), device=model.device), model.indices(lessons.picks[sample])
    chances, targets = model.floats(lessons.chances[sample]), model.floats(lessons.scores[sample])
    return _value_loss(logits[made], chances, scores[made] / unit, targets / unit) / 10


def _value_loss(logits: Tensor, chances: Tensor, values: Tensor, targets: Tensor) -> Tensor:
    surprise = binary_cross_entropy_with_logits(logits.float(), chances)
    return surprise + mse_loss(values.float(), targets)
