import pytest

from games.engine.bidding import Auction, Mode
from games.engine.errors import IllegalMoveError


def auction(mode, bids, first=0):
    state = Auction(mode, first)
    for bid in bids:
        state = state.after(bid)
    return state


@pytest.mark.parametrize(
    ("mode", "bids", "landlord", "multiplier"),
    [
        (Mode.POINTS, [3], 1, 3),
        (Mode.POINTS, [1, 0, 0], 1, 1),
        (Mode.POINTS, [1, 2, 0], 2, 2),
        (Mode.POINTS, [0, 1, 3], 0, 3),
        (Mode.POINTS, [0, 0, 0], None, 1),
        (Mode.ROB, [1, 0, 0], 1, 1),
        (Mode.ROB, [0, 0, 1], 0, 1),
        (Mode.ROB, [1, 1, 0, 0], 2, 2),
        (Mode.ROB, [0, 1, 1, 1], 2, 4),
        (Mode.ROB, [1, 1, 1, 1], 1, 8),
        (Mode.ROB, [0, 0, 0], None, 1),
    ],
)
def test_a_finished_auction(mode, bids, landlord, multiplier):
    end = auction(mode, bids, first=1)
    assert (end.turn, end.landlord, end.multiplier) == (None, landlord, multiplier)


def test_only_the_caller_may_rob_back():
    assert auction(Mode.ROB, [0, 1, 1]).turn == 1


@pytest.mark.parametrize(
    ("mode", "bids"),
    [
        (Mode.POINTS, [2, 2]),
        (Mode.POINTS, [4]),
        (Mode.POINTS, [3, 0]),
        (Mode.ROB, [2]),
        (Mode.ROB, [1, 0, 0, 1]),
    ],
)
def test_a_bid_that_is_not_open_is_refused(mode, bids):
    with pytest.raises(IllegalMoveError):
        auction(mode, bids)
