"""Convert a seat's position into the rows and features that the networks read."""

from functools import cache

import numpy as np

from games.engine.bidding import Auction, Mode
from games.engine.cards import pack, without
from games.engine.position import BidPosition, DoublePosition, PlayPosition

from .fast.features import BID_FEATURES, encode_bids, encode_doubles
from .fast.jit import Bytes, Ints
from .fast.moves import moves_of, wild_index
from .fast.rows import FACTOR, new_rows, step

# A bid code is what one seat has said in the bidding.
SILENT = 0
_POINTS = 1  # plus the bid, 0 to 3
_OUTBID = 5  # passed after another's bid
_CALLING = 6  # plus the bid: 不叫, 叫地主
_ROBBING = 8  # 不抢, 抢地主
_ROBBING_BACK = 10


@cache
def bid_codes(auction: Auction | None, start: int) -> tuple[int, ...]:
    """Return the bid code of each seat, in turn from seat `start`."""
    codes = [SILENT] * 3
    if auction is None:
        return tuple(codes)
    for index, bid in enumerate(auction.bids):
        contested = any(auction.bids[:index])
        if auction.mode is Mode.POINTS:
            code = _OUTBID if contested and not bid else _POINTS + bid
        else:
            code = (_ROBBING_BACK if index == 3 else _ROBBING if contested else _CALLING) + bid
        codes[(auction.bidder(index) - start) % 3] = code
    return tuple(codes)


def row_of(position: PlayPosition) -> Ints:
    """Return the game as a row, with the unseen cards split in some way that fits the facts."""
    row: Ints = history_of(position)[-1]
    return row


def history_of(position: PlayPosition) -> Ints:
    """Return the game's row before each of its plays, and then as it stands."""
    rows = new_rows(
        hands=np.array([_dealt_hands(position)]),
        bottoms=np.array([pack(position.bottom)]),
        codes=np.array([bid_codes(position.auction, position.landlord)]),
        clumped=np.array([position.rules.clumped], np.int64),
        wilds=wild_index(position.wild),
    )
    for order, factor in enumerate(position.doubles):
        rows[0, FACTOR + (order + 1) % 3] = factor
    history = rows.repeat(len(position.plays) + 1, axis=0)
    for turn, move in enumerate(moves_of(position.plays, position.wild), 1):
        history[turn] = history[turn - 1]
        step(history[turn], move)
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
        np.array([(auction.mode is Mode.ROB, rules.clumped, rules.doubling, rules.wild)], np.int64),
        features,
    )
    return features


def double_features(position: DoublePosition) -> Bytes:
    return encode_doubles(row_of(position.opening)[None], (position.seat - position.landlord) % 3)
