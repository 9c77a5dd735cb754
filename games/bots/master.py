"""高手场: the network's best few plays, raced against each other in sampled deals."""

from random import Random

import numpy as np

from games.engine.plays import Play
from games.engine.position import PlayPosition

from .bot import FULL_EFFORT
from .fast.jit import Floats, Ints
from .fast.moves import MOVE_OF, PLAYS
from .positions import history_of
from .prediction import Prediction
from .search import LookAhead, exact_wins, is_ending
from .tactics import sound_plays
from .trained import TrainedBot

CANDIDATES = 7
LOGIT_REACH = 11.0  # a play this far below the policy's favourite is not tried
PRIOR_WEIGHT = 0.04  # the worth of one logit after one deal. It fades as the trials' error does.
TRIALS_A_ROUND, FEWEST_WORLDS = 30, 6
DEPTHS = (0, 4, 8)
WORK = 1100  # the budget for one choice, as `LookAhead` counts it
# A play stays in the race while so many standard errors would put it ahead, by a margin that
# grows to this as the budget is spent. So a race whose deals are cheap is run more closely.
DOUBT, WORTHWHILE = 1.0, 0.08
ENDGAME_WORLDS = 64
READING_EFFORT = 50  # below this there is no time to read the earlier plays


class Master(TrainedBot):
    def play(self, position: PlayPosition, rng: Random, effort: int) -> Play:
        plays = sound_plays(position)
        moves = np.array([MOVE_OF[play.ranks] for play in plays])
        history = history_of(position)
        if effort < READING_EFFORT:
            history = history[-1:]
        prediction = Prediction(self.network, history, moves)
        logits = prediction.logits
        if not effort or len(plays) == 1:
            return plays[logits.argmax()]
        generator = np.random.default_rng(rng.getrandbits(64))
        kept = _sure_in_the_ending(prediction, moves, effort, generator)
        moves, logits = moves[kept], logits[kept]
        best = np.argsort(-logits)[:CANDIDATES]
        best = best[logits[best] > logits.max() - LOGIT_REACH]
        return PLAYS[self._race(prediction, moves[best], logits[best], effort, generator)]

    def _race(
        self,
        prediction: Prediction,
        moves: Ints,
        logits: Floats,
        effort: int,
        rng: np.random.Generator,
    ) -> int:
        """Tries the moves in round after round of fresh deals, until one is clearly the best."""
        budget = WORK * effort / FULL_EFFORT
        worths = np.empty((len(moves), 0), np.float32)
        look_ahead = LookAhead(self.network)
        while len(moves) > 1 and look_ahead.work < budget:
            worlds = prediction.deal_worlds(max(TRIALS_A_ROUND // len(moves), FEWEST_WORLDS), rng)
            worths = np.hstack([worths, look_ahead.try_moves(worlds, moves, DEPTHS).worths])
            priors = PRIOR_WEIGHT * logits / np.sqrt(worths.shape[1])
            left = _contenders(worths + priors[:, None], WORTHWHILE * look_ahead.work / budget)
            moves, logits, worths = moves[left], logits[left], worths[left]
        return int(moves[0])


def _contenders(worths: Floats, margin: float) -> Ints:
    """The leader, then those of the other rows that more deals might yet show to be better."""
    order, deals = np.argsort(-worths.mean(1)), worths.shape[1]
    gaps = worths[order[0]] - worths[order]
    # A few deals that all agree prove little, so one upset is assumed.
    errors = np.sqrt((gaps.var(1) + 1 / deals) / deals)
    close = DOUBT * errors - gaps.mean(1) > margin
    close[0] = True
    contenders: Ints = order[close]
    return contenders


def _sure_in_the_ending(
    prediction: Prediction, moves: Ints, effort: int, rng: np.random.Generator
) -> Ints:
    """In an endgame, the moves that win every sampled deal with perfect play, if there are any."""
    if is_ending(prediction.row):
        wins = exact_wins(prediction.deal_worlds(ENDGAME_WORLDS, rng), moves, effort)
        if wins is not None and wins.all(1).any():
            return np.flatnonzero(wins.all(1))
    return np.arange(len(moves))
