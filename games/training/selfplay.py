"""Play a batch of games with the current policy, and work out each choice's advantage."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from games.bots.fast.batches import best_of_each, next_batch, play_forced, step_all
from games.bots.fast.features import encode_tables
from games.bots.fast.jit import Floats, Ints
from games.bots.fast.rows import BOMBS, CASUAL, TURN, outcomes, stake_units
from games.bots.network import log_softmax, sigmoid, utility

from .model import Model, to_numpy

LAMBDA = 0.7  # how far a choice's target looks past the critic's next estimate
RANDOM_START_SHARE = 0.15  # of games, as people reach positions that a network never would
RANDOM_START_MOVES = 24
CASUAL_SHARE = 0.15  # of the seats. The policy isn't told which, and learns to see it.


class PlaySamples(NamedTuple):
    """Each field has an entry for each choice made, but `moves` has one for each legal move."""

    seats: Tensor
    moves: Tensor
    tables: Tensor
    counts: Ints
    picks: Ints
    log_chances: Floats
    rows: Ints
    chances: Floats
    stakes: Floats
    advantages: Floats


def play_games(model: Model, rows: Ints, rng: np.random.Generator) -> PlaySamples:
    rows[:, CASUAL : CASUAL + 3] = rng.random((len(rows), 3)) < CASUAL_SHARE
    _start_at_random(rows, rng)
    features, facts, plies = [], [], []
    games = np.arange(len(rows))
    while len((batch := next_batch(rows, games)).games):
        games, counts = batch.games, batch.counts
        seats, moves = map(model.inputs, batch.encode(rows)[:2])
        logits = to_numpy(model.policy_logits(seats, moves, counts))
        picks = best_of_each(logits + rng.gumbel(size=len(logits)).astype(np.float32), counts)
        log_chances = log_softmax(logits, counts)[picks]
        features.append((seats, moves, model.inputs(encode_tables(rows, games))))
        facts.append((counts, picks - batch.starts, log_chances, rows[games]))
        plies.append((games, rows[games, BOMBS], np.where(rows[games, TURN] == 0, 1, -1)))
        step_all(rows, games, batch.moves[picks])
    seats, moves, tables = map(torch.cat, zip(*features, strict=True))
    counts, picks, log_chances, seen = map(np.concatenate, zip(*facts, strict=True))
    targets = _targets(model, rows, tables, stake_units(seen), plies)
    return PlaySamples(seats, moves, tables, counts, picks, log_chances, seen, *targets)


def _start_at_random(rows: Ints, rng: np.random.Generator) -> None:
    lengths = rng.integers(RANDOM_START_MOVES, size=len(rows))
    lengths[rng.random(len(rows)) >= RANDOM_START_SHARE] = 0
    for made in range(RANDOM_START_MOVES):
        games, counts, moves = play_forced(rows, np.flatnonzero(lengths > made))
        picks = best_of_each(rng.random(len(moves), np.float32), counts)
        step_all(rows, games, moves[picks])


def _targets(
    model: Model, rows: Ints, tables: Tensor, units: Floats, plies: list[tuple[Ints, Ints, Ints]]
) -> tuple[Floats, Floats, Floats]:
    """Return λ-returns of the landlord's chance and stake, and each mover's scaled advantage."""
    logits, estimated_stakes = map(to_numpy, model.evaluate(tables))
    estimated_chances = sigmoid(logits)
    won, doublings = outcomes(rows)
    later_chance, later_score = won.astype(float), (2 * won - 1) * 2.0**doublings
    chances, stakes = np.empty_like(logits), np.empty_like(logits)
    end = len(logits)
    for games, bombs, _ in reversed(plies):
        now = slice(end - len(games), end)
        unit = units[now] * 2.0**bombs
        chances[now], stakes[now] = later_chance[games], later_score[games] / unit
        later_chance[games] = LAMBDA * chances[now] + (1 - LAMBDA) * estimated_chances[now]
        later_score[games] = LAMBDA * stakes[now] + (1 - LAMBDA) * estimated_stakes[now]
        later_score[games] *= unit
        end = now.start
    advantages = utility(chances, stakes) - utility(estimated_chances, estimated_stakes)
    advantages *= np.concatenate([sides for _, _, sides in plies])
    return chances, stakes, advantages / advantages.std()
