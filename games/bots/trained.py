"""The two trained levels share the networks, and bid and double alike."""

from typing import NamedTuple

from games.engine.bidding import Mode
from games.engine.position import BidPosition, DoublePosition

from .bot import Bot
from .network import FACTORS, Network, factor_prospects, sigmoid
from .positions import bid_features, double_features

# In usual stakes: a table that keeps dealing again is dull, so the last seat stretches.
REDEAL_COST = 0.3
# A chance of winning as the landlord. Among bots a low bid on such a hand is safe, as someone
# outbids it, but people would leave the bot to play it.
HOPELESS = 0.25


class Prospect(NamedTuple):
    """A prospect is the chance of winning and the expected score after a bid or a factor."""

    chance: float
    score: float


class TrainedBot(Bot):
    def __init__(self, network: Network) -> None:
        self.network = network

    def bid(self, position: BidPosition) -> int:
        prospects = self.bid_prospects(position)
        if position.auction.mode is Mode.POINTS and prospects[3].chance < HOPELESS:
            return 0
        scores = {bid: prospects[bid].score for bid in position.auction.open_bids}
        if position.auction.bids == (0, 0):
            scores[0] = -REDEAL_COST
        return max(scores, key=lambda bid: scores[bid])

    def double(self, position: DoublePosition) -> int:
        prospects = self.double_prospects(position)
        return max(position.open_factors, key=lambda factor: prospects[factor].score)

    def bid_prospects(self, position: BidPosition) -> dict[int, Prospect]:
        logits, scores = self.network.evaluate_bids(bid_features(position))
        chances = sigmoid(logits)
        return {bid: Prospect(float(chances[0, bid]), float(scores[0, bid])) for bid in range(4)}

    def double_prospects(self, position: DoublePosition) -> dict[int, Prospect]:
        outputs = self.network.evaluate_doubles(double_features(position))
        chances, scores = factor_prospects(*outputs)
        return {
            factor: Prospect(float(chances[0, index]), float(scores[0, index]))
            for index, factor in enumerate(FACTORS.tolist())
        }
