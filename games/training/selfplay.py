"""Play a batch of games with the current policy, and work out each choice's advantage.

A value here is a pair of rows: the landlord's chance, and its stake in units of `stakes_so_far`.
"""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from games.bots.fast.batches import best_of_each, next_batch, play_forced, step_all
from games.bots.fast.features import encode_tables
from games.bots.fast.jit import Floats, Ints
from games.bots.fast.rows import CASUAL, TURN, outcomes
from games.bots.network import log_softmax, sigmoid, utility
from games.bots.search import evaluate, stakes_so_far

from .model import Model, ModelCritic, to_numpy

LAMBDA = 0.7  # how far a choice's target looks past the critic's next estimate
SEARCHED = 0.01  # a move is searched if the policy gives it more probability than this
RANDOM_START_SHARE = 0.15  # of games, as people reach positions that a network never would
RANDOM_START_MOVES = 24
CASUAL_SHARE = 0.15  # of the seats. The policy isn't told which, and learns to see it.


class PlaySamples(NamedTuple):
    """The fields `moves` and `move_advantages` go by legal move, and the others by choice."""

    seats: Tensor
    moves: Tensor
    tables: Tensor
    counts: Ints
    picks: Ints
    log_chances: Floats
    rows: Ints
    chances: Floats
    stakes: Floats
    move_advantages: Floats  # as the search found them
    advantages: Floats  # what the rest of the game added to that, for the move that was made


class _Turns(NamedTuple):
    """These are the choices of many games. `moves` and `log_chances` go by legal move."""

    rows: Ints
    counts: Ints
    picks: Ints  # each counted from its choice's first move
    moves: Ints
    log_chances: Floats

    @property
    def made(self) -> Ints:
        return np.cumsum(self.counts) - self.counts + self.picks


def play_games(model: Model, rows: Ints, rng: np.random.Generator) -> PlaySamples:
    """Play the games to their ends, in place, and return a sample for each choice."""
    rows[:, CASUAL : CASUAL + 3] = rng.random((len(rows), 3)) < CASUAL_SHARE
    _start_at_random(rows, rng)
    features, played, plies = [], [], []
    games = np.arange(len(rows))
    while len((batch := next_batch(rows, games)).games):
        games, counts = batch.games, batch.counts
        seats, moves = map(model.inputs, batch.encode(rows)[:2])
        features.append((seats, moves, model.inputs(encode_tables(rows, games))))
        logs = log_softmax(to_numpy(model.policy_logits(seats, moves, counts)), counts)
        picks = best_of_each(logs + rng.gumbel(size=len(logs)).astype(np.float32), counts)
        played.append(_Turns(rows[games], counts, picks - batch.starts, batch.moves, logs))
        plies.append(games)
        step_all(rows, games, batch.moves[picks])
    seats, moves, tables = map(torch.cat, zip(*features, strict=True))
    turns = _Turns(*map(np.concatenate, zip(*played, strict=True)))
    facts = turns.counts, turns.picks, turns.log_chances[turns.made], turns.rows
    return PlaySamples(seats, moves, tables, *facts, *_targets(model, rows, tables, turns, plies))


def _start_at_random(rows: Ints, rng: np.random.Generator) -> None:
    lengths = rng.integers(RANDOM_START_MOVES, size=len(rows))
    lengths[rng.random(len(rows)) >= RANDOM_START_SHARE] = 0
    for made in range(RANDOM_START_MOVES):
        games, counts, moves = play_forced(rows, np.flatnonzero(lengths > made))
        picks = best_of_each(rng.random(len(moves), np.float32), counts)
        step_all(rows, games, moves[picks])


def _targets(
    model: Model, ends: Ints, tables: Tensor, turns: _Turns, plies: list[Ints]
) -> tuple[Floats, Floats, Floats, Floats]:
    """Return the critic's two targets, and the scaled advantages of the moves and the choices."""
    logits, stakes = map(to_numpy, model.evaluate(tables))
    estimates = np.stack([sigmoid(logits), stakes])
    means, edges = _search(model, turns, estimates)
    returns = _returns(ends, plies, stakes_so_far(turns.rows), estimates, edges[:, turns.made])
    sides = np.where(turns.rows[:, TURN] == 0, 1, -1).astype(np.float32)
    advantages = sides * (utility(*returns) - utility(*means))
    move_advantages = sides.repeat(turns.counts) * (
        utility(*edges) - utility(*np.zeros_like(edges))
    )
    scale = (advantages + move_advantages[turns.made]).std()
    return returns[0], returns[1], move_advantages / scale, advantages / scale


def _search(model: Model, turns: _Turns, estimates: Floats) -> tuple[Floats, Floats]:
    """Try each choice's likely moves in the true deal, and have the critic value what follows.

    Return each choice's mean value under the policy, and how far each move's is above that. A move
    that isn't tried is taken to be average, and a choice with one likely move keeps its estimate.
    """
    owners = np.arange(len(turns.counts)).repeat(turns.counts)
    is_likely = turns.log_chances > np.log(SEARCHED)
    tried = np.flatnonzero(is_likely & (np.bincount(owners, is_likely) > 1)[owners])
    owners, weights = owners[tried], np.exp(turns.log_chances[tried])
    after = turns.rows[owners]
    units = stakes_so_far(after)
    step_all(after, np.arange(len(after)), turns.moves[tried])
    chances, stakes = evaluate(ModelCritic(model), after)
    values = np.stack([chances, stakes / units])

    searched, firsts = np.unique(owners, return_index=True)
    means, edges = estimates.copy(), np.zeros((2, len(turns.moves)), np.float32)
    totals = np.add.reduceat(weights * values, firsts, axis=1)
    means[:, searched] = totals / np.add.reduceat(weights, firsts)
    edges[:, tried] = values - means[:, owners]
    return means, edges


def _returns(
    ends: Ints, plies: list[Ints], units: Floats, estimates: Floats, luck: Floats
) -> Floats:
    """Return each choice's λ-return, less the luck of which moves the policy happened to draw.

    That luck is zero on average, so taking it out removes only noise: it is a control variate.
    """
    won, doublings = outcomes(ends)
    later = np.stack([won, (2 * won - 1) * 2.0**doublings])
    scales, returns = np.stack([np.ones_like(units), units]), np.empty_like(estimates)
    end = len(units)
    for games in reversed(plies):
        now = np.s_[:, end - len(games) : end]
        returns[now] = later[:, games] / scales[now] - luck[now]
        later[:, games] = (LAMBDA * returns[now] + (1 - LAMBDA) * estimates[now]) * scales[now]
        end -= len(games)
    return returns
