"""What the two trained levels share: the network, and the bidding that it has learnt."""

from games.engine.position import BidPosition

from .bot import Bot
from .network import Network
from .positions import bid_features

REDEAL_COST = 0.3  # in bases: a table that keeps dealing again is dull, so the last seat stretches


class TrainedBot(Bot):
    def __init__(self, network: Network) -> None:
        self.network = network

    def bid(self, position: BidPosition) -> int:
        scores = self.network.appraise_bids(bid_features([position]))[1][0]
        if position.auction.bids == (0, 0):
            scores[0] = -REDEAL_COST
        return max(position.auction.open_bids, key=lambda bid: scores[bid])
