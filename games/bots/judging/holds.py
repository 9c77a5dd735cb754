"""Estimate what the other two hands hold (读牌), from one seat's knowledge at any turn."""

from dataclasses import replace

import numpy as np

from games.engine.cards import SEATS, Ranks, ranks_of, without
from games.engine.plays import PASS
from games.engine.position import PlayPosition

from ..fast import moves
from ..fast.rows import NOBODY, RECENT, TOP, TOP_BY, TURN
from ..network import Network
from ..positions import history_of
from ..prediction import Prediction
from .chances import believed_deals, hands_of

DEALS = 300


def holds(network: Network, position: PlayPosition) -> dict[int, dict[str, float]]:
    """Return each other seat's chance of holding each unseen rank. It is seeded, so it repeats."""
    deals = _hands(network, position, np.random.default_rng(0))
    return {
        seat: {
            rank: _as_shown(position, seat, rank, sum(rank in deal[seat] for deal in deals) / DEALS)
            for rank in dict.fromkeys(position.unseen)
        }
        for seat in SEATS
        if seat != position.seat
    }


def guess_hands(network: Network, position: PlayPosition) -> dict[int, Ranks]:
    """Return the other seats' hands in one determinization, a new one each time."""
    rng = np.random.default_rng()
    deal = _hands(network, position, rng)[rng.integers(DEALS)]
    return {seat: deal[seat] for seat in SEATS if seat != position.seat}


def _hands(
    network: Network, position: PlayPosition, rng: np.random.Generator
) -> list[tuple[Ranks, ...]]:
    deals = believed_deals(_prediction(network, position), DEALS, rng)
    return [hands_of(deal, position.landlord) for deal in deals]


def _prediction(network: Network, position: PlayPosition) -> Prediction:
    """Return the networks' prediction for the seat, which they make only on its own turn."""
    me, plays = (position.seat - position.landlord) % 3, position.plays
    if plays and (len(plays) - 1) % 3 == me:  # its own play has told it nothing
        hand = ranks_of(position.hand + plays[-1].spent)
        shown = hand if position.open_hand and me == 0 else position.open_hand
        position = replace(position, hand=hand, plays=plays[:-1], open_hand=shown)
    history = history_of(position)
    if waits := (me - history[-1, TURN]) % 3:
        # Skip the seats before it, with no passes, which would be read as weakness.
        history[-1, TURN] = me
        row = history[-1].copy()
        row[RECENT + waits :], row[RECENT : RECENT + waits] = history[-1, RECENT:-waits], NOBODY
        if row[TOP_BY] == me:
            row[TOP] = moves.PASS
        history = np.vstack([history, row])
    return Prediction(network, history, moves.moves_of([PASS]))


def _as_shown(position: PlayPosition, seat: int, rank: str, share: float) -> float:
    """Round a chance to whole per cent, and keep 0 and 1 for what is certain."""
    known = "" if position.partner is None else position.known_landlord_cards
    hidden = without(position.unseen, known).count(rank)
    other = 3 - position.seat - seat
    room, others_room = (
        position.cards_left(one) - len(known) * (one == position.landlord) for one in (seat, other)
    )
    if hidden > others_room or (seat == position.landlord and rank in known):
        return 1.0
    return round(min(max(share, 0.01), 0.99), 2) if hidden and room else 0.0
