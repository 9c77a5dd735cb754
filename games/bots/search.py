"""Value moves in determinizations (sampled deals of the unseen cards), all in the same ones."""

from dataclasses import dataclass
from typing import Protocol, Self

import numpy as np

from .bot import FULL_EFFORT
from .fast.batches import MoveBatch, best_of_each, play_forced, roll_out, step_all
from .fast.features import encode_tables
from .fast.jit import Bytes, Floats, Ints
from .fast.rows import BOMBS, CASUAL, TURN, outcomes, sees_all, stake_units
from .fast.solver import UNSOLVED, cards_in_play, solve, solve_easy
from .network import Network, sigmoid, utility

ENDGAME_CARDS, OPEN_ENDGAME_CARDS = 20, 28  # against an open hand there is only one deal to solve
ENDGAME_NODES = 100_000
ROLLOUT_DEPTH, ROLLOUT_WEIGHT = 8, 0.33
# The unit of work is one game shown to the critic. All else that takes time is priced in that unit.
WORK_A_DEAL = 60  # sampling and weighting a determinization
WORK_A_MOVE, WORK_A_BATCH, WORK_A_NODE = 0.07, 20, 0.04


class Critic(Protocol):
    """The critic is `Network`'s in play, and the one that is being learnt in training."""

    def evaluate(self, tables: Bytes) -> tuple[Floats, Floats]: ...


@dataclass(frozen=True)
class MoveValues:
    """The mover's chances and stakes have a row for each move, and a column for each deal."""

    chances: Floats
    stakes: Floats

    @classmethod
    def of(cls, deals: Ints, chances: Floats, stakes: Floats) -> Self:
        """Return the mover's values, given the landlord's in the games of `after_each`."""
        chances, stakes = chances.reshape(-1, len(deals)), stakes.reshape(-1, len(deals))
        stakes = stakes / stakes_so_far(deals)
        return cls(1 - chances, -stakes) if deals[0, TURN] else cls(chances, stakes)

    @property
    def utilities(self) -> Floats:
        return utility(self.chances, self.stakes)


def after_each(deals: Ints, moves: Ints) -> Ints:
    rows = np.tile(deals, (len(moves), 1))
    step_all(rows, np.arange(len(rows)), np.repeat(moves, len(deals)))
    return rows


class MoveEvaluator:
    """An evaluator values the moves of one choice, and counts the work that this takes."""

    def __init__(self, network: Network, rng: np.random.Generator, solver_nodes: int) -> None:
        self.network, self.rng, self.solver_nodes = network, rng, solver_nodes
        self.work = 0.0

    def try_moves(self, deals: Ints, moves: Ints) -> MoveValues:
        """Return a blend of each game's value right after the move, and after a short rollout.

        The first assumes good play. In a rollout the seats don't see each other's cards, so the
        second shows who may go wrong.
        """
        self.work += len(deals) * WORK_A_DEAL
        rows = after_each(deals, moves)
        at_once = self._value_now(rows)
        unfinished = roll_out(rows, self._sample_moves, ROLLOUT_DEPTH)
        self.work += len(unfinished)
        later = evaluate(self.network, rows)
        blend = np.average([at_once, later], axis=0, weights=(1 - ROLLOUT_WEIGHT, ROLLOUT_WEIGHT))
        return MoveValues.of(deals, *blend)

    def _value_now(self, rows: Ints) -> tuple[Floats, Floats]:
        """Return the critic's values, corrected wherever the solver can prove who wins."""
        chances, stakes = evaluate(self.network, rows)
        games = np.flatnonzero(~rows[:, CASUAL : CASUAL + 3].any(1))  # perfect play isn't casual
        wins, spent = solve_easy(rows[games], self.solver_nodes)
        games, wins = games[wins != UNSOLVED], wins[wins != UNSOLVED]
        signs = 2 * wins - 1
        stakes[games] = signs * np.maximum(signs * stakes[games], stakes_so_far(rows[games]))
        chances[games] = wins
        self.work += len(rows) + spent * WORK_A_NODE
        return chances, stakes

    def _sample_moves(self, rows: Ints, batch: MoveBatch) -> Ints:
        """Sample the rollout policy. Greedy rollouts would count on the network's blind spots."""
        logits = self.network.rollout_logits(*batch.encode(rows))
        noisy = (logits + self.rng.gumbel(size=len(logits))).astype(np.float32)
        self.work += len(batch.moves) * WORK_A_MOVE + WORK_A_BATCH
        moves: Ints = batch.moves[best_of_each(noisy, batch.counts)]
        return moves


def evaluate(critic: Critic, rows: Ints) -> tuple[Floats, Floats]:
    """Return the landlord's chance and expected stake in each game, making its forced moves."""
    games = play_forced(rows, np.arange(len(rows)))[0]
    won, doublings = outcomes(rows)
    chances = won.astype(np.float32)
    stakes = ((2 * won - 1) << doublings).astype(np.float32)
    logits, estimates = critic.evaluate(encode_tables(rows, games))
    chances[games] = sigmoid(logits)
    stakes[games] = estimates * stakes_so_far(rows[games])
    return chances, stakes


def stakes_so_far(rows: Ints) -> Floats:
    """Return the unit in which the critic gives each game's stake."""
    return (stake_units(rows) * 2.0 ** rows[:, BOMBS]).astype(np.float32)


def is_endgame(row: Ints) -> bool:
    return cards_in_play(row) <= (OPEN_ENDGAME_CARDS if sees_all(row) else ENDGAME_CARDS)


def exact_wins(deals: Ints, moves: Ints, effort: int = FULL_EFFORT) -> Ints | None:
    """Return whether each move wins each deal with perfect play, or None if that is too hard."""
    if not is_endgame(deals[0]):
        return None
    distinct, copies = np.unique(deals, axis=0, return_inverse=True)
    winners = solve(after_each(distinct, moves), ENDGAME_NODES * effort // FULL_EFFORT)
    if winners[-1] == UNSOLVED:
        return None
    wins: Ints = 1 - winners if deals[0, TURN] else winners
    return wins.reshape(len(moves), len(distinct))[:, copies.ravel()]
