"""What each seat has said in the bidding, as one small number that the networks read."""

from functools import cache

from games.engine.bidding import Auction, Mode

SILENT = 0
_POINTS = 1  # plus the bid, 0 to 3
_OUTBID = 5  # passed after another's bid
_CALLING = 6  # plus the bid: 不叫, 叫地主
_ROBBING = 8  # 不抢, 抢地主
_ROBBING_BACK = 10


@cache
def bid_codes(auction: Auction | None, start: int) -> tuple[int, ...]:
    """One number for each seat, in turn from seat `start`."""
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
