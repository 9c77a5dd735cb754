"""A seat's position in the form that the networks read."""

import numpy as np

from games.engine.bidding import Mode
from games.engine.cards import pack, without
from games.engine.position import BidPosition, DoublePosition, PlayPosition

from .bid_codes import bid_codes
from .fast.features import BID_FEATURES, encode_bids
from .fast.house import encode_doubles
from .fast.jit import Bytes, Ints
from .fast.moves import MOVE_OF
from .fast.rows import FACTOR, new_rows, step


def row_of(position: PlayPosition) -> Ints:
    """The game so far, with the unseen cards split in an arbitrary way that fits the facts."""
    row: Ints = history_of(position)[-1]
    return row


def history_of(position: PlayPosition) -> Ints:
    """The same game before each of its plays, and then as it stands."""
    rows = new_rows(
        hands=np.array([_dealt_hands(position)]),
        bottoms=np.array([pack(position.bottom)]),
        codes=np.array([bid_codes(position.auction, position.landlord)]),
        clumped=np.array([position.rules.clumped], np.int64),
    )
    for order, factor in enumerate(position.doubles):
        rows[0, FACTOR + (order + 1) % 3] = factor
    history = rows.repeat(len(position.plays) + 1, axis=0)
    for turn, play in enumerate(position.plays, 1):
        history[turn] = history[turn - 1]
        step(history[turn], MOVE_OF[play.ranks])
    return history


def _dealt_hands(position: PlayPosition) -> list[int]:
    kept = "" if position.partner is None else position.known_landlord_cards
    unseen = kept + without(position.unseen, kept)
    hands = []
    for offset in range(3):
        seat, held = (position.landlord + offset) % 3, position.hand
        if seat != position.seat:
            left = position.cards_left(seat)
            held, unseen = unseen[:left], unseen[left:]
        hands.append(pack(held + position.played_by(seat)))
    return hands


def bid_features(position: BidPosition) -> Bytes:
    auction, rules = position.auction, position.rules
    features = np.zeros((1, BID_FEATURES), np.uint8)
    encode_bids(
        np.array([pack(position.hand)]),
        np.array([bid_codes(auction, position.seat)]),
        np.array([(auction.mode is Mode.ROB, rules.clumped, rules.doubling)], np.int64),
        features,
    )
    return features


def double_features(position: DoublePosition) -> Bytes:
    opening = PlayPosition(
        position.seat,
        position.hand,
        position.landlord,
        position.bottom,
        auction=position.auction,
        rules=position.rules,
        doubles=position.doubles,
    )
    return encode_doubles(row_of(opening)[None], (position.seat - position.landlord) % 3)
