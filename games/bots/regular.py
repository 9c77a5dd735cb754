"""`regular` (普通场) takes the networks' first choice, with a short memory and no search."""

from random import Random
from typing import NamedTuple

from games.engine.bidding import Mode
from games.engine.cards import DECK_RANKS, pack, unpack, without
from games.engine.plays import Play
from games.engine.position import BidPosition, DoublePosition, PlayPosition

from .bot import Bot
from .certainty import sound_plays
from .fast.jit import Ints
from .fast.moves import moves_of
from .fast.rows import BID, BOTTOM, DECLINED, HAND, NOBODY, PLAYED, RECENT, SKIPPED, TURN, sees_all
from .network import FACTORS, Network, factor_prospects, sigmoid
from .positions import bid_features, double_features, row_of
from .prediction import Prediction

REMEMBERED_MOVES = 2
# In usual stakes: a table that keeps dealing again is dull, so the last seat stretches.
REDEAL_COST = 0.3
# A chance of winning as the landlord. Among bots a low bid on such a hand is safe, as someone
# outbids it, but people would leave the bot to play it.
HOPELESS = 0.25


class Prospect(NamedTuple):
    """A prospect is the chance of winning and the expected score after a bid or a factor."""

    chance: float
    score: float


class Regular(Bot):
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

    def play(self, position: PlayPosition, rng: Random, effort: int) -> Play:
        plays = sound_plays(position)
        moves = moves_of(plays, position.wild)
        prediction = Prediction(self.network, _as_remembered(position)[None], moves)
        return plays[prediction.logits.argmax()]


def _as_remembered(position: PlayPosition) -> Ints:
    """Return the game as it looks to someone who follows the trick but doesn't count cards.

    The network needs a whole history, so the cards outside the hand are spread evenly over the
    played and the unseen, whichever they really are. Nobody forgets a wild, so those stay put.
    """
    row = row_of(position)
    if sees_all(row):
        return row  # with the landlord's cards on the table, there is nothing to remember
    row[BID : BID + 3] = row[BOTTOM] = 0
    row[SKIPPED:DECLINED], row[DECLINED:RECENT] = 0, 15
    row[RECENT + REMEMBERED_MOVES :] = NOBODY
    if position.rules.clumped:
        return row  # an even spread would hide every bomb, and whole ranks are easily remembered
    other_hands = [HAND + (row[TURN] + offset) % 3 for offset in (1, 2)]
    piles = [*other_hands, *range(PLAYED, PLAYED + 3)]
    wild = position.wild
    sizes = {pile: len(without(unpack(row[pile]), wild * 4)) for pile in piles}
    places = []  # for each card of a pile, how far up the deck it should come from
    for pile, size in sizes.items():
        places += [((card + 0.5) / size, pile) for card in range(size)]
    row[piles] &= 15 * pack(wild)
    outside = without(DECK_RANKS, position.hand + wild * 4)
    for (_, pile), rank in zip(sorted(places), outside, strict=True):
        row[pile] += pack(rank)
    return row
