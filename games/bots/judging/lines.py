"""Show how the game could have gone on from the coach's play."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

import numpy as np

from games.engine.cards import arranged, pick, unpack
from games.engine.moves import Lay
from games.engine.plays import Play
from games.engine.state import State

from ..fast.rows import HAND
from ..master import Master
from .chances import ChanceEstimator
from .results import Line
from .rewinding import position_of

OTHER_DEALS = 10


def line_after(master: Master, state: State, advice: Play, made: Play) -> Line:
    """Return a line from the advice to the end, on the true cards if the advice wins there.

    If not, prefer a determinization in which the advice wins and the play made loses.
    """
    true_line, wins = _play_out(master, state, advice)
    if wins:
        return true_line
    for other in _other_deals(master, state):
        line, wins = _play_out(master, other, advice)
        if wins and not _play_out(master, other, made)[1]:
            return line
    return true_line


def _play_out(master: Master, state: State, play: Play) -> tuple[Line, bool]:
    """Return the game as the policy finishes it after `play`, and whether that play's side wins."""
    line, mover = Line(state.hands, []), state.turn
    while (seat := state.turn) is not None:
        if line.plays:
            play = master.play(position_of(state), Random(0), effort=0)
        line.plays.append(play.notation)
        state = state.apply(seat, Lay.of(pick(state.hands[seat], play.spent), play))
    return line, (state.turns[-1].seat == state.landlord) == (mover == state.landlord)


def _other_deals(master: Master, state: State) -> Iterator[State]:
    assert state.card_play
    position = position_of(state)
    # The landlord picks first, and `pick` takes from the end, so the bottom cards stay in place.
    one, other = sorted({0, 1, 2} - {position.seat}, key=lambda seat: seat != position.landlord)
    unseen = sorted(state.hands[one] + state.hands[other], key=state.deal.bottom.__contains__)
    rng = np.random.default_rng(0)
    deals = ChanceEstimator(master.network, position).prediction.sample_posterior(OTHER_DEALS, rng)
    for deal in rng.permutation(deals):
        hands, ranks = list(state.hands), unpack(int(deal[HAND + (one - position.landlord) % 3]))
        hands[one] = arranged(pick(tuple(unseen), ranks))
        hands[other] = arranged(card for card in unseen if card not in hands[one])
        yield replace(state, card_play=replace(state.card_play, hands=tuple(hands)))
