"""Choose a landlord in either of two ways: 叫分 (points) or 抢地主 (rob)."""

from dataclasses import dataclass
from enum import StrEnum

from .errors import IllegalMoveError, Reason

TOP_BID = 3


class Mode(StrEnum):
    POINTS = "points"
    ROB = "rob"


@dataclass(frozen=True, slots=True)
class Auction:
    mode: Mode
    first: int
    bids: tuple[int, ...] = ()

    def bidder(self, index: int) -> int:
        """Return the seat that makes bid number `index`. A fourth is the caller's, to rob back."""
        return (self.first + (index if index < 3 else self.bids.index(1))) % 3

    @property
    def is_over(self) -> bool:
        if self.mode is Mode.POINTS:
            return len(self.bids) == 3 or TOP_BID in self.bids
        return len(self.bids) == (4 if sum(self.bids[:3]) > 1 else 3)

    @property
    def turn(self) -> int | None:
        return None if self.is_over else self.bidder(len(self.bids))

    @property
    def open_bids(self) -> tuple[int, ...]:
        if self.is_over:
            return ()
        if self.mode is Mode.ROB:
            return (0, 1)
        return (0, *range(max(self.bids, default=0) + 1, TOP_BID + 1))

    @property
    def landlord(self) -> int | None:
        """Return the last seat that bid, or None if the bidding goes on or all three passed."""
        if not (self.is_over and any(self.bids)):
            return None
        return self.bidder(max(index for index, bid in enumerate(self.bids) if bid))

    @property
    def multiplier(self) -> int:
        if self.mode is Mode.POINTS:
            return max((1, *self.bids))
        return 1 << max(sum(self.bids) - 1, 0)

    def after(self, bid: int) -> "Auction":
        if bid not in self.open_bids:
            raise IllegalMoveError(Reason.BIDDING_OVER if self.is_over else Reason.BID_NOT_OPEN)
        return Auction(self.mode, self.first, (*self.bids, bid))
