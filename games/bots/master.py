"""高手场: the network's best plays, raced against each other in sampled deals."""

from collections.abc import Callable
from functools import partial
from random import Random

import numpy as np

from games.engine.plays import Play
from games.engine.position import PlayPosition

from .bot import FULL_EFFORT
from .fast.jit import Floats, Ints
from .fast.moves import MOVE_OF, PLAYS
from .fast.solver import cards_in_play
from .positions import history_of
from .prediction import Prediction
from .search import LookAhead, exact_wins, is_ending
from .tactics import sound_plays
from .trained import TrainedBot

CANDIDATES = 10
LOGIT_REACH = 20.0  # a play this far below the policy's favourite is not tried
PRIOR_WEIGHT = 0.03  # the worth of one logit after one deal. It fades as the trials' error does.
WORK, OPENING_WORK, OPENING_CARDS = 6000, 2000, 42  # a choice's budget, as `LookAhead` counts it
FIRST_DEALS, LATER_DEALS, FEWEST_DEALS = 16, 28, 4  # in a round
# A play stays in the race while so many standard errors would put it ahead, by a margin that
# grows to this as the budget is spent. So a race whose deals are cheap is run more closely.
DOUBT, WORTHWHILE = 1.0, 0.08
ENDGAME_DEALS = 64
READING_EFFORT = 50  # below this there is no time to read the earlier plays


class Master(TrainedBot):
    def play(self, position: PlayPosition, rng: Random, effort: int) -> Play:
        plays = sound_plays(position)
        if len(plays) == 1:
            return plays[0]
        moves = np.array([MOVE_OF[play.ranks] for play in plays])
        prediction = Prediction(self.network, history_of(position), moves)
        logits = prediction.logits
        if not effort:
            return plays[logits.argmax()]
        generator = np.random.default_rng(rng.getrandbits(64))
        has_time = effort >= READING_EFFORT
        deal = partial(
            prediction.read_worlds if has_time else prediction.glance_worlds, rng=generator
        )
        if is_ending(prediction.row):
            sure = _sure_wins(deal(ENDGAME_DEALS), moves, effort)
            moves, logits = moves[sure], logits[sure]
        best = np.argsort(-logits)[:CANDIDATES]
        best = best[logits[best] > logits.max() - LOGIT_REACH]
        # In the opening a trial costs the most and tells the least.
        work = OPENING_WORK if cards_in_play(prediction.row) > OPENING_CARDS else WORK
        look_ahead = LookAhead(self.network, generator, effort)
        return PLAYS[_race(moves[best], logits[best], deal, look_ahead, work)]


def _race(
    moves: Ints, logits: Floats, deal: Callable[[int], Ints], look_ahead: LookAhead, work: int
) -> int:
    """Tries the moves in round after round of fresh deals, until one is clearly the best."""
    share = look_ahead.effort / FULL_EFFORT
    budget, worths = work * share, np.empty((len(moves), 0), np.float32)
    while len(moves) > 1 and look_ahead.work < budget:
        deals = share * (LATER_DEALS if worths.size else FIRST_DEALS)
        worlds = deal(max(round(deals), FEWEST_DEALS))
        worths = np.hstack([worths, look_ahead.try_moves(worlds, moves).worths])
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


def _sure_wins(worlds: Ints, moves: Ints, effort: int) -> Ints:
    """The moves that win every deal of an ending with perfect play, or all if there are none."""
    wins = exact_wins(worlds, moves, effort)
    if wins is not None and wins.all(1).any():
        return np.flatnonzero(wins.all(1))
    return np.arange(len(moves))
