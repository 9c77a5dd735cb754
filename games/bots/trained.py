"""What the two trained levels share: the network, and the bidding that it has learnt."""

from games.engine.bidding import Mode
from games.engine.position import BidPosition, DoublePosition

from .bot import Bot
from .network import Network, sigmoid
from .novice import Novice
from .positions import bid_features

REDEAL_COST = 0.3  # in bases: a table that keeps dealing again is dull, so the last seat stretches
# A chance of winning as the landlord. Among bots a low bid on such a hand is safe, as someone
# outbids it, but people would leave the bot to play it.
HOPELESS = 0.25


class TrainedBot(Bot):
    def __init__(self, network: Network) -> None:
        self.network = network

    def bid(self, position: BidPosition) -> int:
        logits, scores = (out[0] for out in self.network.appraise_bids(bid_features([position])))
        if position.auction.mode is Mode.POINTS and sigmoid(logits)[3] < HOPELESS:
            return 0
        if position.auction.bids == (0, 0):
            scores[0] = -REDEAL_COST
        return max(position.auction.open_bids, key=lambda bid: scores[bid])

    def double(self, position: DoublePosition) -> int:
        return Novice().double(position)
