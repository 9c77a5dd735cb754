"""Compares a decision with the master's, from the knowledge that the player had."""

from random import Random
from typing import NamedTuple

import numpy as np

from games.engine.moves import Bid, Choice
from games.engine.plays import Play
from games.engine.position import BidPosition, PlayPosition, Position

from .certainty import wins_for_certain
from .fast.jit import Floats, Ints
from .fast.moves import MOVE_OF
from .instinct import Instinct
from .master import Master
from .network import sigmoid
from .positions import bid_features, row_of
from .search import LookAhead, exact_wins

WORLDS, DEPTH = 160, 8
# A mistake must stand clear of both the sampling's noise and the critic's own error.
STANDARD_ERRORS = 2.5
LEAST_COST = 0.08
LEAST_BID_COST = 1.0  # in bases
# Fitted to the shipped weights by `python -m tests.tools.coach fit`.
LANDLORD_ODDS, PEASANT_ODDS = 0.77, 0.85


class Verdict(NamedTuple):
    advice: str  # a bid, or a play's ranks
    chance: float
    advised_chance: float
    is_mistake: bool


def review(master: Master, position: Position, made: Choice) -> Verdict:
    match position, made:
        case BidPosition() as bidding, Bid(bid):
            return _review_bid(master, bidding, bid)
        case PlayPosition() as playing, Play() as play:
            return _review_play(master, playing, play)
    raise ValueError(f"{made} is no choice in {position}")


def _review_bid(master: Master, position: BidPosition, made: int) -> Verdict:
    advice = master.bid(position)
    logits, scores = (out[0] for out in master.network.appraise_bids(bid_features([position])))
    chance, advised = map(float, sigmoid(logits[[made, advice]]))
    is_mistake = advised - chance > LEAST_COST and scores[advice] - scores[made] > LEAST_BID_COST
    return Verdict(str(advice), chance, advised, bool(is_mistake))


def _review_play(master: Master, position: PlayPosition, made: Play) -> Verdict:
    advice = master.choose(position, Random(0))
    assert isinstance(advice, Play)
    row = row_of(position)
    moves = np.array([MOVE_OF[ranks] for ranks in dict.fromkeys((made.ranks, advice.ranks))])
    # Fresh deals: those that picked the advice would flatter it.
    worlds = Instinct(master.network, row, moves).deal_worlds(WORLDS, np.random.default_rng(0))
    results = LookAhead(master.network).try_moves(worlds, moves, DEPTH).chances
    chance, advised = (
        1.0 if wins_for_certain(position, play) else calibrated(position, result.mean())
        for play, result in ((made, results[0]), (advice, results[-1]))
    )
    # Where the ending can be calculated, that has the last word on whether anything was lost.
    if (exact := exact_wins(worlds, moves)) is None:
        is_mistake = _clearly_above(results[-1] - results[0], LEAST_COST)
    else:
        is_mistake = _clearly_above(exact[-1] - exact[0], 0)
    return Verdict(advice.ranks, chance, advised, is_mistake and advised > chance)


def calibrated(position: PlayPosition, estimate: float) -> float:
    """Sampled deals allow for casual opponents, which flatters either side a little."""
    odds = estimate * (LANDLORD_ODDS if position.partner is None else PEASANT_ODDS)
    return float(np.clip(odds / (odds + 1 - estimate), 0.01, 0.99))


def _clearly_above(gaps: Floats | Ints, least: float) -> bool:
    return bool(gaps.mean() > max(STANDARD_ERRORS * gaps.std() / np.sqrt(len(gaps)), least))
