"""高手场: the network's best plays, raced against each other in sampled deals."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import NamedTuple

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


class Plan(NamedTuple):
    candidates: int
    deals: int  # in a round
    nodes: int  # the solver's, for one trial
    work: int  # the budget for one choice, as `LookAhead` counts it


# In the opening a trial tells the least. In the middle only a lopsided game can be solved.
OPENING, MIDDLE, LATE = Plan(5, 16, 0, 1500), Plan(10, 28, 100, 7000), Plan(10, 28, 2500, 9000)
MIDDLE_CARDS, LATE_CARDS = 42, 29
FEWEST_CANDIDATES, FEWEST_DEALS = 3, 4  # however little the effort
LOGIT_REACH = 20.0  # a play this far below the policy's favourite is not tried
PRIOR_WEIGHT = 0.035  # the worth of one logit after one deal. It fades as the trials' error does.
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
        plan = _plan(cards_in_play(prediction.row), effort)
        best = np.argsort(-logits)[: plan.candidates]
        best = best[logits[best] > logits.max() - LOGIT_REACH]
        look_ahead = LookAhead(self.network, generator, plan.nodes)
        return PLAYS[_race(moves[best], logits[best], deal, look_ahead, plan)]


def _plan(cards: int, effort: int) -> Plan:
    full = OPENING if cards > MIDDLE_CARDS else MIDDLE if cards > LATE_CARDS else LATE
    candidates, deals, nodes, work = (each * effort // FULL_EFFORT for each in full)
    return Plan(max(candidates, FEWEST_CANDIDATES), max(deals, FEWEST_DEALS), nodes, work)


def _race(
    moves: Ints, logits: Floats, deal: Callable[[int], Ints], look_ahead: LookAhead, plan: Plan
) -> int:
    """Tries the moves in round after round of fresh deals, until one is clearly the best."""
    worths = np.empty((len(moves), 0), np.float32)
    while len(moves) > 1 and look_ahead.work < plan.work:
        worths = np.hstack([worths, look_ahead.try_moves(deal(plan.deals), moves).worths])
        priors = PRIOR_WEIGHT * logits / np.sqrt(worths.shape[1])
        left = _contenders(worths + priors[:, None], WORTHWHILE * look_ahead.work / plan.work)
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
