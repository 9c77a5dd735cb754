"""A play's chance of winning, from the knowledge of the seat that makes it."""

from collections.abc import Sequence

import numpy as np

from games.engine.plays import Play
from games.engine.position import PlayPosition

from ..certainty import wins_for_certain
from ..fast.moves import MOVE_OF
from ..network import Network
from ..positions import history_of
from ..prediction import Prediction
from ..search import exact_wins, is_ending
from ..weights import Calibration
from .play_outs import PlayOuts

DEPTH = 8
ENDING_WORLDS, ENDING_EFFORT = 200, 300
ENDING_SHARPNESS = 0.7  # how far the glance is trusted there

Chances = dict[Play, float]


class Trial:
    """Tries plays in deals of the unseen cards. It is seeded, so the same questions repeat."""

    def __init__(self, network: Network, position: PlayPosition) -> None:
        self.network, self.position = network, position
        self.plays = position.legal_plays()
        self.prediction = Prediction(network, history_of(position), _moves(self.plays))
        self._play_outs = PlayOuts(network)
        self._rng = np.random.default_rng(len(position.plays))

    def favourites(self) -> list[Play]:
        """The legal plays, as the policy ranks them."""
        return [self.plays[index] for index in np.argsort(-self.prediction.logits)]

    def estimates(self, plays: Sequence[Play], deals: int, depth: int) -> Chances:
        """The critic's own figures, in deals that are fresh at each call."""
        worlds = self.prediction.read_worlds(deals, self._rng)
        means = self._play_outs.try_moves(worlds, _moves(plays), depth).chances.mean(1)
        return {
            play: 1.0 if wins_for_certain(self.position, play) else float(mean)
            for play, mean in zip(plays, means, strict=True)
        }

    def sampled(self, plays: Sequence[Play], deals: int) -> Chances:
        calibration = self.network.calibration
        return {
            play: self._as_shown(play, calibrated(calibration, self.position, estimate))
            for play, estimate in self.estimates(plays, deals, DEPTH).items()
        }

    def solved(self, plays: Sequence[Play]) -> Chances | None:
        """In an ending that can be calculated, the share of deals that perfect play wins."""
        if not is_ending(self.prediction.row):
            return None
        # Unread deals: a guess at the others' cards is no excuse for giving up a sure win.
        worlds = self.prediction.glance_worlds(ENDING_WORLDS, self._rng, ENDING_SHARPNESS)
        if (wins := exact_wins(worlds, _moves(plays), ENDING_EFFORT)) is None:
            return None
        shares = zip(plays, wins.mean(1).tolist(), strict=True)
        return {play: self._as_shown(play, share) for play, share in shares}

    def _as_shown(self, play: Play, chance: float) -> float:
        """In whole per cent, so that a verdict follows from the very figures that a player sees."""
        if wins_for_certain(self.position, play):
            return 1.0
        return round(min(max(chance, 0.01), 0.99), 2)


def _moves(plays: Sequence[Play]) -> np.ndarray:
    return np.array([MOVE_OF[play.ranks] for play in plays])


def calibrated(calibration: Calibration, position: PlayPosition, estimate: float) -> float:
    """Sampled deals flatter the mover, as they allow for casual opponents, and are too sure."""
    factor = getattr(calibration, role_of(position))
    return float(np.clip(adjust_odds(estimate, calibration.sharpness, factor), 0.01, 0.99))


def adjust_odds(chance: float, sharpness: float, factor: float) -> float:
    won: float = factor * chance**sharpness
    lost: float = (1 - chance) ** sharpness
    return won / (won + lost)


def role_of(position: PlayPosition) -> str:
    """The name of the `Calibration` field that applies."""
    role = "landlord" if position.partner is None else "peasant"
    return f"clumped_{role}" if position.rules.clumped else role
