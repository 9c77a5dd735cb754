"""Estimate a play's chance of winning, from the knowledge of the seat that makes it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from games.engine.plays import Play
from games.engine.position import PlayPosition

from ..certainty import wins_for_certain
from ..fast.batches import MoveBatch, best_of_each, next_batch, roll_out
from ..fast.jit import Ints
from ..fast.moves import moves_of
from ..fast.rows import HAND, PLAYED, TURN
from ..network import Network
from ..positions import history_of
from ..prediction import Prediction
from ..search import MoveValues, after_each, evaluate, exact_wins, is_endgame
from ..weights import Calibration

DEPTH = 8
CLOSE_CALL = 1.0  # in the rollout policy's logits
ENDGAME_DEALS, ENDGAME_EFFORT = 200, 300
ENDGAME_EXPONENT = 0.7  # of the belief prior, which is trusted less there

Chances = dict[Play, float]


class ChanceEstimator:
    """An estimator tries one position's plays in determinizations. It is seeded, so it repeats."""

    def __init__(self, network: Network, position: PlayPosition) -> None:
        self.network, self.position = network, position
        self.plays = position.legal_plays()
        self.prediction = Prediction(network, history_of(position), self._moves(self.plays))
        self._rollouts = GreedyRollouts(network)
        self._rng = np.random.default_rng(len(position.plays))

    def favourites(self) -> list[Play]:
        """Return the legal plays, as the policy ranks them."""
        return [self.plays[index] for index in np.argsort(-self.prediction.logits)]

    def estimates(self, plays: Sequence[Play], count: int, depth: int) -> Chances:
        """Return each play's uncalibrated chance, over `count` fresh determinizations."""
        deals = self.prediction.sample_posterior(count, self._rng)
        means = self._rollouts.try_moves(deals, self._moves(plays), depth).chances.mean(1)
        return {
            play: 1.0 if wins_for_certain(self.position, play) else float(mean)
            for play, mean in zip(plays, means, strict=True)
        }

    def sampled(self, plays: Sequence[Play], count: int) -> Chances:
        calibration = self.network.calibration
        return {
            play: self._as_shown(play, calibrated(calibration, self.position, estimate))
            for play, estimate in self.estimates(plays, count, DEPTH).items()
        }

    def solved(self, plays: Sequence[Play]) -> Chances | None:
        """Return the share of deals that each play wins with perfect play, or None if too hard."""
        if not is_endgame(self.prediction.row):
            return None
        # The prior alone: a guess at the others' cards is no excuse for giving up a sure win.
        deals = self.prediction.sample_prior(ENDGAME_DEALS, self._rng, ENDGAME_EXPONENT)
        if (wins := exact_wins(deals, self._moves(plays), ENDGAME_EFFORT)) is None:
            return None
        shares = zip(plays, wins.mean(1).tolist(), strict=True)
        return {play: self._as_shown(play, share) for play, share in shares}

    def _moves(self, plays: Sequence[Play]) -> Ints:
        return moves_of(plays, self.position.wild)

    def _as_shown(self, play: Play, chance: float) -> float:
        """Round a chance to whole per cent, so that a verdict follows from the figures shown."""
        if wins_for_certain(self.position, play):
            return 1.0
        return round(min(max(chance, 0.01), 0.99), 2)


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
    """Return an estimate corrected for the bias of rollouts, which flatter and are too sure."""
    factor = getattr(calibration, role_of(position))
    return float(np.clip(adjust_odds(estimate, calibration.sharpness, factor), 0.01, 0.99))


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
