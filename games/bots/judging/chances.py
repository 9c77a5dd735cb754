"""Estimate a play's chance of winning, from the knowledge of the seat that makes it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from games.engine.cards import SEATS, Ranks, unpack
from games.engine.plays import Play
from games.engine.position import PlayPosition

from ..certainty import wins_for_certain
from ..fast.batches import MoveBatch, best_of_each, next_batch, roll_out
from ..fast.jit import Floats, Ints
from ..fast.moves import moves_of
from ..fast.rows import HAND, PLAYED, TURN
from ..fast.solver import cards_in_play
from ..network import Network
from ..positions import history_of
from ..prediction import PRIOR_EXPONENT, Prediction
from ..search import MoveEvaluator, MoveValues, after_each, evaluate
from ..weights import Calibration

CLOSE_CALL = 1.0  # in the rollout policy's logits
SOLVER_CARDS, SOLVER_NODES = 30, 400  # with so few cards in play, each play in each deal gets these

Chances = dict[Play, float]


class Trial(NamedTuple):
    """Holds how some plays fared in one sample of determinizations."""

    hands: list[tuple[Ranks, ...]]  # each determinization's, by seat
    chances: dict[Play, Floats]  # uncalibrated, in each determinization
    utilities: dict[Play, float]  # the mean, which counts the stake too


class ChanceEstimator:
    """An estimator tries one position's plays in determinizations. It is seeded, so it repeats."""

    def __init__(self, network: Network, position: PlayPosition) -> None:
        self.network, self.position = network, position
        self.plays = position.legal_plays()
        self.prediction = Prediction(network, history_of(position), self._moves(self.plays))
        self._rng = np.random.default_rng(len(position.plays))

    @property
    def ranked(self) -> list[Play]:
        """Return the legal plays, as the policy ranks them."""
        return [self.plays[index] for index in np.argsort(-self.prediction.logits)]

    def determinizations(self, count: int) -> Ints:
        return believed_deals(self.prediction, count, self._rng)

    def trial(self, plays: Sequence[Play], count: int) -> Trial:
        """Value each play as `master`'s search does, in `count` fresh determinizations."""
        deals = self.determinizations(count)
        nodes = SOLVER_NODES if cards_in_play(self.prediction.row) <= SOLVER_CARDS else 0
        values = MoveEvaluator(self.network, self._rng, nodes).try_moves(deals, self._moves(plays))
        return Trial(
            [hands_of(deal, self.position.landlord) for deal in deals],
            dict(zip(plays, values.chances, strict=True)),
            dict(zip(plays, values.utilities.mean(1).tolist(), strict=True)),
        )

    def estimates(self, plays: Sequence[Play], count: int, depth: int) -> Chances:
        """Return each play's uncalibrated chance after greedy rollouts, which need few deals."""
        deals = self.prediction.sample_posterior(count, self._rng)
        values = GreedyRollouts(self.network).try_moves(deals, self._moves(plays), depth)
        return {
            play: 1.0 if wins_for_certain(self.position, play) else float(mean)
            for play, mean in zip(plays, values.chances.mean(1), strict=True)
        }

    def _moves(self, plays: Sequence[Play]) -> Ints:
        return moves_of(plays, self.position.wild)


def believed_deals(prediction: Prediction, count: int, rng: np.random.Generator) -> Ints:
    """Return fresh deals of the unseen cards, as often as the coach believes in each.

    A third come from the belief prior alone: the posterior is too sure of how people play.
    """
    likely = prediction.sample_posterior(count - count // 3, rng)
    return np.vstack([likely, prediction.sample_prior(count // 3, rng, PRIOR_EXPONENT)])


def hands_of(deal: Ints, landlord: int) -> tuple[Ranks, ...]:
    """Return the hands of a determinization, by seat."""
    return tuple(unpack(int(deal[HAND + (seat - landlord) % 3])) for seat in SEATS)


class GreedyRollouts:
    """Rollouts for one choice follow the policy's best moves, and share a cache of those moves."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self._cache: dict[bytes, int] = {}

    def try_moves(self, deals: Ints, moves: Ints, depth: int) -> MoveValues:
        """Return the critic's values after each move and `depth` further choices."""
        rows = after_each(deals, moves)
        roll_out(rows, self._cached_moves, depth)
        return MoveValues.of(deals, *evaluate(self.network, rows))

    def _cached_moves(self, rows: Ints, batch: MoveBatch) -> Ints:
        """Return each game's move, asking the networks only once for each information set."""
        own_hands = rows[batch.games, HAND + rows[batch.games, TURN]]
        known = np.column_stack([own_hands, rows[batch.games, PLAYED:]])
        # An open hand needs no place in the key, as it is the same in every determinization.
        keys = known.view(f"V{known.strides[0]}").ravel().tolist()  # each row as bytes
        games = zip(keys, batch.games.tolist(), strict=True)
        if new := {key: game for key, game in games if key not in self._cache}:
            moves = greedy_moves(self.network, rows, next_batch(rows, np.array([*new.values()])))
            self._cache.update(zip(new, moves.tolist(), strict=True))
        return np.array([self._cache[key] for key in keys])


def greedy_moves(network: Network, rows: Ints, batch: MoveBatch) -> Ints:
    """Return the rollout policy's best moves, leaving its close calls to the full policy."""
    seats, options, counts = batch.encode(rows)
    logits = network.rollout_logits(seats, options, counts)
    best = best_of_each(logits, counts)
    is_close = logits > logits[best].repeat(counts) - CLOSE_CALL
    rivals = np.add.reduceat(is_close, batch.starts)
    if (unsure := rivals > 1).any():
        close = np.flatnonzero(is_close & unsure.repeat(counts))
        logits = network.policy_logits(seats[unsure], options[close], rivals[unsure])
        best[unsure] = close[best_of_each(logits, rivals[unsure])]
    moves: Ints = batch.moves[best]
    return moves


def calibrated(calibration: Calibration, position: PlayPosition, estimate: float) -> float:
    """Return an estimate corrected for the bias of the critic and its rollouts."""
    factor = getattr(calibration, role_of(position))
    return float(np.clip(adjust_odds(estimate, calibration.sharpness, factor), 0.01, 0.99))


def narrowed(calibration: Calibration, chance: float, advised: float) -> float:
    """Return a play's chance moved towards the advice's, as a critic overrates their difference.

    The share of the advice's chance that the play keeps is raised to a power, so a play that is
    sure to lose stays so.
    """
    return float(advised * (chance / advised) ** calibration.gap_exponent)


def adjust_odds(chances: ArrayLike, sharpness: float, factors: ArrayLike) -> NDArray[np.float64]:
    won = np.multiply(factors, np.power(chances, sharpness))
    adjusted: NDArray[np.float64] = won / (won + np.subtract(1, chances) ** sharpness)
    return adjusted


def role_of(position: PlayPosition) -> str:
    """Return the name of the `Calibration` field that applies to the position."""
    role = "landlord" if position.partner is None else "peasant"
    if position.wild:
        return f"wild_{role}"
    return f"clumped_{role}" if position.rules.clumped else role
