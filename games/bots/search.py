"""The look-ahead: each promising move is tried in the same sampled deals of the unseen cards."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from .architecture import MIMIC_TEMPERATURE
from .bot import FULL_EFFORT
from .fast.batches import MoveBatch, best_of_each, encode_tables, next_batch, play_forced, step_all
from .fast.jit import Floats, Ints
from .fast.rows import BOMBS, CASUAL, TURN, outcomes, sees_all, stake_units
from .fast.solver import UNSOLVED, cards_in_play, solve, solve_easy
from .network import Network, sigmoid, utility

ENDGAME_CARDS, OPEN_ENDGAME_CARDS = 20, 28  # against an open hand there is only one deal to solve
ENDGAME_NODES = 100_000
DEPTH, PLAY_OUT_WEIGHT = 8, 0.33
# Work is counted in games shown to the critic. What else takes time, as such:
WORK_A_DEAL = 60  # drawing and reading it
WORK_A_MOVE, WORK_A_BATCH, WORK_A_NODE = 0.07, 20, 0.04


@dataclass(frozen=True)
class Trials:
    """The mover's results, a row for each move and a column for each sampled deal."""

    chances: Floats
    stakes: Floats

    @classmethod
    def of(cls, worlds: Ints, chances: Floats, stakes: Floats) -> Self:
        """From the landlord's results in the games of `after_each`."""
        chances, stakes = chances.reshape(-1, len(worlds)), stakes.reshape(-1, len(worlds))
        stakes = stakes / _stakes_so_far(worlds)
        return cls(1 - chances, -stakes) if worlds[0, TURN] else cls(chances, stakes)

    @property
    def worths(self) -> Floats:
        return utility(self.chances, self.stakes)


def after_each(worlds: Ints, moves: Ints) -> Ints:
    rows = np.tile(worlds, (len(moves), 1))
    step_all(rows, np.arange(len(rows)), np.repeat(moves, len(worlds)))
    return rows


class LookAhead:
    """Tries moves for one choice, and counts its work."""

    def __init__(self, network: Network, rng: np.random.Generator, nodes_a_trial: int) -> None:
        self.network, self.rng, self.nodes_a_trial = network, rng, nodes_a_trial
        self.work = 0.0

    def try_moves(self, worlds: Ints, moves: Ints) -> Trials:
        """Each game is judged at once, as good players would end it, and again after a play-out.

        There the seats don't see each other's cards, so it shows who may go wrong.
        """
        self.work += len(worlds) * WORK_A_DEAL
        rows = after_each(worlds, moves)
        at_once = self._judge(rows)
        later = self._play_out(rows)
        blend = np.average([at_once, later], axis=0, weights=(1 - PLAY_OUT_WEIGHT, PLAY_OUT_WEIGHT))
        return Trials.of(worlds, *blend)

    def _judge(self, rows: Ints) -> tuple[Floats, Floats]:
        """The critic's estimates, put right wherever the solver can prove who wins."""
        chances, stakes = appraise(self.network, rows)
        games = np.flatnonzero(~rows[:, CASUAL : CASUAL + 3].any(1))  # perfect play isn't casual
        wins, spent = solve_easy(rows[games], self.nodes_a_trial)
        games, wins = games[wins != UNSOLVED], wins[wins != UNSOLVED]
        signs = 2 * wins - 1
        stakes[games] = signs * np.maximum(signs * stakes[games], _stakes_so_far(rows[games]))
        chances[games] = wins
        self.work += len(rows) + spent * WORK_A_NODE
        return chances, stakes

    def _play_out(self, rows: Ints) -> tuple[Floats, Floats]:
        """Moves are drawn by lot, or the search would count on the network's very blind spots."""
        games = np.arange(len(rows))
        for _ in range(DEPTH):
            batch = next_batch(rows, games)
            if not len(games := batch.games):
                break
            lots = self._logits(batch) + self.rng.gumbel(size=len(batch.moves))
            step_all(rows, games, batch.moves[best_of_each(lots.astype(np.float32), batch.counts)])
            self.work += len(batch.moves) * WORK_A_MOVE + WORK_A_BATCH
        self.work += len(games)
        return appraise(self.network, rows)

    def _logits(self, batch: MoveBatch) -> Floats:
        network, options = self.network, (batch.move_features, batch.counts)
        if network.has_mimic:
            return network.mimic_logits(batch.seat_features, *options)
        seats = network.tower("seat", batch.seat_features)
        return network.move_logits(seats, *options) / np.float32(MIMIC_TEMPERATURE)


def appraise(network: Network, rows: Ints) -> tuple[Floats, Floats]:
    """The landlord's chance and expected stake in each game. Forced moves are made in place."""
    games = play_forced(rows, np.arange(len(rows)))[0]
    won, doublings = outcomes(rows)
    chances = won.astype(np.float32)
    stakes = ((2 * won - 1) << doublings).astype(np.float32)
    logits, estimates = network.appraise(encode_tables(rows, games))
    chances[games] = sigmoid(logits)
    stakes[games] = estimates * _stakes_so_far(rows[games])
    return chances, stakes


def _stakes_so_far(rows: Ints) -> Floats:
    """The unit in which the critic gives each game's stake."""
    return (stake_units(rows) * 2.0 ** rows[:, BOMBS]).astype(np.float32)


def is_ending(row: Ints) -> bool:
    return cards_in_play(row) <= (OPEN_ENDGAME_CARDS if sees_all(row) else ENDGAME_CARDS)


def exact_wins(worlds: Ints, moves: Ints, effort: int = FULL_EFFORT) -> Ints | None:
    """Whether each move wins each deal under perfect play. None if that is too much work."""
    if not is_ending(worlds[0]):
        return None
    distinct, copies = np.unique(worlds, axis=0, return_inverse=True)
    winners = solve(after_each(distinct, moves), ENDGAME_NODES * effort // FULL_EFFORT)
    if winners[-1] == UNSOLVED:
        return None
    wins: Ints = 1 - winners if worlds[0, TURN] else winners
    return wins.reshape(len(moves), len(distinct))[:, copies.ravel()]
