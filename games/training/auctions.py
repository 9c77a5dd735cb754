"""Deals and their bidding in self-play: they teach the bidder, and open the games."""

from typing import NamedTuple

import numpy as np
from torch import Tensor

from games.bots.fast.batches import encode_tables
from games.bots.fast.features import BID_FEATURES, encode_bids
from games.bots.fast.jit import Floats, Ints
from games.bots.network import sigmoid
from games.bots.sayings import sayings
from games.engine.bidding import Auction, Mode

from .deals import openings, shuffled, unbid_openings
from .model import Model, to_numpy

UNBID_SHARE = 0.5  # games with a landlord by lot and no bids to read, as bot requests may be
BID_NOISE = 0.3  # in bases; people bid less evenly than a network
WILD_BIDS = 0.06  # made at random, so that every bid's worth is learnt


class BidLessons(NamedTuple):
    features: Tensor
    bids: Ints
    chances: Floats
    scores: Floats


def deal_and_bid(model: Model, deals: int, rng: np.random.Generator) -> tuple[Ints, BidLessons]:
    """Games at their first lead, and what each bid on the way turned out to be worth."""
    hands, bottoms = shuffled(deals, rng)
    auctions = [Auction(list(Mode)[mode], 0) for mode in rng.integers(2, size=deals)]
    rounds = []
    while games := [game for game, auction in enumerate(auctions) if not auction.is_over]:
        seats, features, bids = _bid_once(model, [auctions[g] for g in games], hands[games], rng)
        for game, bid in zip(games, bids.tolist(), strict=True):
            auctions[game] = auctions[game].after(bid)
        rounds.append((np.array(games), seats, features, bids))
    bid_games, seats, features, bids = map(np.concatenate, zip(*rounds, strict=True))

    taken = np.array([auction.landlord is not None for auction in auctions])
    landlords = np.array([auction.landlord or 0 for auction in auctions])
    said = np.array([sayings(auction, auction.landlord or 0) for auction in auctions])
    rows = openings(hands, bottoms, landlords, said)

    # The critic's estimate stands in for the result: it has the same mean, and far less noise.
    logits, stakes = model.appraise(model.inputs(encode_tables(rows, np.arange(deals))))
    chances = np.where(taken, sigmoid(to_numpy(logits)), 0.5)[bid_games]
    shares = (to_numpy(stakes) * taken * [auction.multiplier for auction in auctions])[bid_games]
    is_landlord = seats == landlords[bid_games]
    lessons = BidLessons(
        model.inputs(features),
        bids,
        np.where(is_landlord, chances, 1 - chances),
        np.where(is_landlord, 2 * shares, -shares),
    )
    unbid = rng.random(deals) < UNBID_SHARE
    rows[unbid] = unbid_openings(hands, bottoms)[unbid]
    return rows[unbid | taken], lessons


def _bid_once(
    model: Model, auctions: list[Auction], hands: Ints, rng: np.random.Generator
) -> tuple[Ints, Floats, Ints]:
    seats = np.array([auction.turn for auction in auctions])
    features = np.zeros((len(auctions), BID_FEATURES), np.float32)
    encode_bids(
        hands[np.arange(len(seats)), seats],
        np.array([sayings(auction, auction.turn) for auction in auctions]),
        np.array([auction.mode is Mode.ROB for auction in auctions], np.int64),
        features,
    )
    scores = to_numpy(model.appraise_bids(model.inputs(features))[1])
    scores[rng.random(len(seats)) < WILD_BIDS] = 0
    is_open = [[bid in bids for bid in range(4)] for bids in (a.open_bids for a in auctions)]
    noisy = np.where(is_open, scores + BID_NOISE * rng.gumbel(size=scores.shape), -np.inf)
    return seats, features, noisy.argmax(1)
