"""`master` (高手场) searches the policy's best plays by perfect-information Monte Carlo."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import NamedTuple

import numpy as np

from games.engine.plays import Play
from games.engine.position import PlayPosition

from .bot import FULL_EFFORT
from .certainty import sound_plays
from .fast.jit import Floats, Ints
from .fast.moves import moves_of
from .fast.solver import cards_in_play
from .positions import history_of
from .prediction import Prediction
from .regular import Regular
from .search import MoveEvaluator, exact_wins, is_endgame

Sampler = Callable[[int], Ints]  # it returns so many determinizations


class Budget(NamedTuple):
    candidates: int
    deals: int  # determinizations in a round
    nodes: int  # the solver's, for one move in one determinization
    work: int  # for the whole choice, as `MoveEvaluator` counts it


# In the opening a search tells the least. In the middle only a lopsided game can be solved.
OPENING = Budget(5, 16, 0, 1500)
MIDDLE, LATE = Budget(10, 28, 100, 7000), Budget(10, 28, 2500, 9000)
MIDDLE_CARDS, LATE_CARDS = 42, 29
FEWEST_CANDIDATES, FEWEST_DEALS = 3, 4  # however little the effort
LOGIT_REACH = 20.0  # a play this far below the policy's favourite is not tried
POLICY_WEIGHT = 0.035  # the utility of one logit. It shrinks with more deals, as the error does.
# A move is kept while so many standard errors would put it ahead of the leader, by a margin that
# grows to FINAL_MARGIN as the work is spent. So cheap determinizations tell closer moves apart.
STANDARD_ERRORS, FINAL_MARGIN = 1.0, 0.08
ENDGAME_DEALS = 64
WEIGHTING_EFFORT = 50  # below this there is no time for likelihood weighting


class Master(Regular):
    """This bot bids and doubles as `regular` does."""

    def play(self, position: PlayPosition, rng: Random, effort: int) -> Play:
        plays = sound_plays(position)
        if len(plays) == 1:
            return plays[0]
        moves = listed = moves_of(plays, position.wild)
        prediction = Prediction(self.network, history_of(position), moves)
        logits = prediction.logits
        if not effort:
            return plays[logits.argmax()]
        generator = np.random.default_rng(rng.getrandbits(64))
        has_time = effort >= WEIGHTING_EFFORT
        sampler = prediction.sample_posterior if has_time else prediction.sample_prior
        sample = partial(sampler, rng=generator)
        if is_endgame(prediction.row):
            sure = _sure_wins(sample(ENDGAME_DEALS), moves, effort)
            moves, logits = moves[sure], logits[sure]
        budget = _budget(cards_in_play(prediction.row), effort)
        best = np.argsort(-logits)[: budget.candidates]
        best = best[logits[best] > logits.max() - LOGIT_REACH]
        evaluator = MoveEvaluator(self.network, generator, budget.nodes)
        move = _eliminate(moves[best], logits[best], sample, evaluator, budget)
        return plays[list(listed).index(move)]


def _budget(cards: int, effort: int) -> Budget:
    full = OPENING if cards > MIDDLE_CARDS else MIDDLE if cards > LATE_CARDS else LATE
    candidates, deals, nodes, work = (each * effort // FULL_EFFORT for each in full)
    return Budget(max(candidates, FEWEST_CANDIDATES), max(deals, FEWEST_DEALS), nodes, work)


def _eliminate(
    moves: Ints, logits: Floats, sample: Sampler, evaluator: MoveEvaluator, budget: Budget
) -> int:
    """Return the best move by successive elimination, with fresh determinizations each round."""
    utilities = np.empty((len(moves), 0), np.float32)
    while len(moves) > 1 and evaluator.work < budget.work:
        values = evaluator.try_moves(sample(budget.deals), moves)
        utilities = np.hstack([utilities, values.utilities])
        priors = POLICY_WEIGHT * logits / np.sqrt(utilities.shape[1])
        left = _contenders(utilities + priors[:, None], FINAL_MARGIN * evaluator.work / budget.work)
        moves, logits, utilities = moves[left], logits[left], utilities[left]
    return int(moves[0])


def _contenders(utilities: Floats, margin: float) -> Ints:
    """Return the leading row, and then the rows that more samples might yet show to be better."""
    order, deals = np.argsort(-utilities.mean(1)), utilities.shape[1]
    gaps = utilities[order[0]] - utilities[order]
    # A few deals that all agree prove little, so one upset is assumed.
    errors = np.sqrt((gaps.var(1) + 1 / deals) / deals)
    close = STANDARD_ERRORS * errors - gaps.mean(1) > margin
    close[0] = True
    contenders: Ints = order[close]
    return contenders


def _sure_wins(deals: Ints, moves: Ints, effort: int) -> Ints:
    """Return the indices of the moves that win every deal of an endgame, or of all if none does."""
    wins = exact_wins(deals, moves, effort)
    if wins is not None and wins.all(1).any():
        return np.flatnonzero(wins.all(1))
    return np.arange(len(moves))
