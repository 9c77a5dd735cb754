"""Compares a decision with the master's, from the knowledge that the player had."""

from random import Random
from typing import NamedTuple

import numpy as np

from games.engine.doubling import DOUBLE, OPEN_HAND
from games.engine.moves import Bid, Choice, Double
from games.engine.plays import Play
from games.engine.position import BidPosition, DoublePosition, PlayPosition, Position

from .certainty import wins_for_certain
from .fast.jit import Floats, Ints
from .fast.moves import MOVE_OF
from .master import Master
from .positions import row_of
from .prediction import Prediction
from .search import LookAhead, exact_wins
from .weights import Calibration

WORLDS, DEPTH = 160, 8
# A mistake must stand clear of both the sampling's noise and the critic's own error.
STANDARD_ERRORS = 2.5
LEAST_COST = 0.08
LEAST_BID_COST = 1.0  # in usual stakes, which in the plain game are bases
LEAST_DOUBLE_COST = 0.75  # in usual stakes for each share, times the multiplier


class Assessment(NamedTuple):
    advice: str  # a bid, a factor, or a play's ranks
    chance: float
    advised_chance: float
    is_mistake: bool


def review(master: Master, position: Position, made: Choice) -> Assessment:
    match position, made:
        case BidPosition() as bidding, Bid(bid):
            return _review_bid(master, bidding, bid)
        case DoublePosition() as doubling, Double(factor):
            return _review_double(master, doubling, factor)
        case PlayPosition() as playing, Play() as play:
            return _review_play(master, playing, play)
    raise ValueError(f"{made} is no choice in {position}")


def _review_bid(master: Master, position: BidPosition, bid: int) -> Assessment:
    advice, prospects = master.bid(position), master.bid_prospects(position)
    made, advised = prospects[bid], prospects[advice]
    loses_chance = advised.chance - made.chance > LEAST_COST
    loses_score = advised.score - made.score > LEAST_BID_COST
    return Assessment(str(advice), made.chance, advised.chance, loses_chance and loses_score)


def _review_double(master: Master, position: DoublePosition, factor: int) -> Assessment:
    """A factor is judged by the expected score alone, as it mostly leaves the chance as it is."""
    advice, prospects = master.double(position), master.double_prospects(position)
    made, advised = prospects[factor], prospects[advice]
    is_mistake = advised.score - made.score > LEAST_DOUBLE_COST
    if advice == OPEN_HAND and factor == DOUBLE:
        is_mistake = False  # nobody is blamed for keeping a hand to themselves
    return Assessment(str(advice), made.chance, advised.chance, is_mistake)


def _review_play(master: Master, position: PlayPosition, made: Play) -> Assessment:
    advice = master.choose(position, Random(0))
    assert isinstance(advice, Play)
    row = row_of(position)
    moves = np.array([MOVE_OF[ranks] for ranks in dict.fromkeys((made.ranks, advice.ranks))])
    # Fresh deals: those that picked the advice would flatter it.
    worlds = Prediction(master.network, row, moves).deal_worlds(WORLDS, np.random.default_rng(0))
    results = LookAhead(master.network).try_moves(worlds, moves, DEPTH).chances

    def chance_after(play: Play, trials: Floats) -> float:
        if wins_for_certain(position, play):
            return 1.0
        return calibrated(master.network.calibration, position, trials.mean())

    chance, advised = chance_after(made, results[0]), chance_after(advice, results[-1])
    # Where the ending can be calculated, that has the last word on whether anything was lost.
    if (exact := exact_wins(worlds, moves)) is None:
        is_mistake = _clearly_above(results[-1] - results[0], LEAST_COST)
    else:
        is_mistake = _clearly_above(exact[-1] - exact[0], 0)
    return Assessment(advice.ranks, chance, advised, is_mistake and advised > chance)


def calibrated(calibration: Calibration, position: PlayPosition, estimate: float) -> float:
    """Sampled deals allow for casual opponents, which flatters either side a little."""
    odds = estimate * getattr(calibration, role_of(position))
    return float(np.clip(odds / (odds + 1 - estimate), 0.01, 0.99))


def role_of(position: PlayPosition) -> str:
    """The name of the `Calibration` field that applies."""
    role = "landlord" if position.partner is None else "peasant"
    return f"clumped_{role}" if position.rules.clumped else role


def _clearly_above(gaps: Floats | Ints, least: float) -> bool:
    return bool(gaps.mean() > max(STANDARD_ERRORS * gaps.std() / np.sqrt(len(gaps)), least))
