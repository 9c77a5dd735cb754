"""Show how the game could have gone on from the coach's play, where that makes its point."""

from dataclasses import replace
from random import Random

import numpy as np

from games.engine.cards import arranged, pick, ranks_of, unpack
from games.engine.plays import Play
from games.engine.state import State

from ..fast.jit import Ints
from ..fast.moves import moves_of
from ..fast.rows import CASUAL, HAND
from ..fast.solver import FOREVER
from ..master import Master
from .chances import ChanceEstimator, GreedyRollouts, hands_of
from .hindsight import open_row
from .reads import Read
from .results import Line
from .rewinding import position_of

OTHER_DEALS, MOST_PLAYED = 32, 3


def line_after(
    master: Master, state: State, advice: Play, made: Play, read: Read | None = None
) -> Line | None:
    """Return a line in which the advice wins, on cards on which the play made loses, or None.

    The true cards are tried first, and then determinizations. The reason's read must hold in them.
    """
    position, rng = position_of(state), np.random.default_rng(0)
    others = ChanceEstimator(master.network, position).determinizations(OTHER_DEALS)
    deals = np.vstack([open_row(state), rng.permutation(others)])
    deals[:, CASUAL : CASUAL + 3] = 0
    moves = moves_of([advice, made], position.wild)
    advised, played = GreedyRollouts(master.network).try_moves(deals, moves, FOREVER).chances
    telling = [
        deal
        for deal in deals[advised > played]
        if read is None or read.is_right(hands_of(deal, position.landlord), position.wild)
    ]
    lines = (
        _winning_line(master, _dealt_as(state, deal), advice) for deal in telling[:MOST_PLAYED]
    )
    return next(filter(None, lines), None)


def _winning_line(master: Master, state: State, play: Play) -> Line | None:
    """Return the game as the policy finishes it after `play`, or None if that play's side loses."""
    line, mover = Line(state.hands, []), state.turn
    while state.turn is not None:
        if line.plays:
            play = master.play(position_of(state), Random(0), effort=0)
        line.plays.append(play.notation)
        state = state.after_play(play)
    return line if (state.turns[-1].seat == state.landlord) == (mover == state.landlord) else None


def _dealt_as(state: State, deal: Ints) -> State:
    """Return the state with the hands that the mover can't see dealt as in a determinization."""
    assert state.card_play
    landlord = state.card_play.leader
    # The landlord picks first, and `pick` takes from the end, so the bottom cards stay in place.
    one, other = sorted({0, 1, 2} - {state.turn}, key=lambda seat: seat != landlord)
    hands, ranks = list(state.hands), unpack(int(deal[HAND + (one - landlord) % 3]))
    if ranks == ranks_of(hands[one]):
        return state
    unseen = sorted(hands[one] + hands[other], key=state.deal.bottom.__contains__)
    hands[one] = arranged(pick(tuple(unseen), ranks))
    hands[other] = arranged(card for card in unseen if card not in hands[one])
    return replace(state, card_play=replace(state.card_play, hands=tuple(hands)))
