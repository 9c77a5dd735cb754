"""A seat's position in the form that the networks read."""

import numpy as np

from games.engine.bidding import Mode
from games.engine.cards import pack, without
from games.engine.position import BidPosition, PlayPosition

from .fast.features import BID_FEATURES, encode_bids
from .fast.jit import Floats, Ints
from .fast.moves import MOVE_OF
from .fast.rows import new_rows, step
from .sayings import sayings


def row_of(position: PlayPosition) -> Ints:
    """The game so far, with the unseen cards split in an arbitrary way that fits the facts."""
    landlord, me = position.landlord, position.seat
    seats = [(landlord + offset) % 3 for offset in range(3)]
    kept = "" if me == landlord else position.known_bottom
    unseen = kept + without(position.unseen, kept)
    dealt = []
    for seat in seats:
        held = position.hand
        if seat != me:
            left = position.cards_left(seat)
            held, unseen = unseen[:left], unseen[left:]
        dealt.append(pack(held + position.played_by(seat)))
    said = np.array([sayings(position.auction, landlord)])
    row: Ints = new_rows(np.array([dealt]), np.array([pack(position.bottom)]), said)[0]
    for play in position.plays:
        step(row, MOVE_OF[play.ranks])
    return row


def bid_features(positions: list[BidPosition]) -> Floats:
    features = np.zeros((len(positions), BID_FEATURES), np.float32)
    encode_bids(
        np.array([pack(position.hand) for position in positions]),
        np.array([sayings(position.auction, position.seat) for position in positions]),
        np.array([position.auction.mode is Mode.ROB for position in positions], np.int64),
        features,
    )
    return features
