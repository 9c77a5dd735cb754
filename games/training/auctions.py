"""Play the bidding and doubling of self-play games, which train the bidder and the doubler."""

from typing import NamedTuple

import numpy as np
from torch import Tensor

from games.bots.fast.features import BID_FEATURES, encode_bids, encode_doubles, encode_tables
from games.bots.fast.hands import NO_WILD
from games.bots.fast.jit import Bytes, Floats, Ints
from games.bots.fast.rows import CLUMPED, FACTOR, OPEN_FACTOR, WILD, stake_units
from games.bots.network import FACTORS, factor_prospects, sigmoid, usual_stakes
from games.bots.positions import bid_codes
from games.engine.bidding import Auction, Mode

from .deals import shuffled
from .model import Model, to_numpy

CLUMPED_SHARE, DOUBLING_SHARE = 0.25, 0.25
UNBID_SHARE = 0.5  # games with a random landlord and no bids to read, as bot requests may be
SHOWN_SHARE = 0.35  # of games with doubling: people open hands that a network never would
BID_NOISE, DOUBLE_NOISE = 0.3, 0.1  # in usual stakes; people choose less evenly than a network
EPSILON = 0.06  # the share of bids and factors chosen at random, so that each one's value is learnt
LARGEST_STAKE = 16  # in `stake_units`: a few deals with ten bombs would drown out all the others
DOUBLING_ORDER = (1, 2, 0)


class ScoreSamples(NamedTuple):
    """These samples pair each bid or factor with the chance and the score that it led to."""

    features: Tensor
    picks: Ints
    chances: Floats
    scores: Floats


class Openings(NamedTuple):
    rows: Ints
    bids: ScoreSamples
    doubles: ScoreSamples


class _Bids(NamedTuple):
    games: Ints
    seats: Ints
    features: Bytes
    bids: Ints


def open_games(
    model: Model, count: int, rng: np.random.Generator, wild_share: float = 0
) -> Openings:
    """Return about `count` games at their first lead, under every mix of rules, and the samples."""
    deals = shuffled(count, rng, CLUMPED_SHARE, wild_share)
    robbing, doubling = rng.random(count) < 0.5, rng.random(count) < DOUBLING_SHARE
    rules = np.column_stack([robbing, deals.clumped, doubling, deals.wilds != NO_WILD])
    auctions, made = _bid(model, deals.hands, rules, rng)
    taken = np.array([auction.landlord is not None for auction in auctions])
    landlords = np.array([auction.landlord or 0 for auction in auctions])
    codes = np.array([bid_codes(auction, auction.landlord or 0) for auction in auctions])

    # Each deal is opened both with its bids and without. One of the two is then played.
    rows = np.concatenate([deals.openings(landlords, codes), deals.unbid_openings()])
    doubled = np.flatnonzero(np.concatenate([doubling & taken, doubling]))
    rows[doubled], double_samples = _double(model, rows[doubled], rng)

    chances, scores = _expected(model, rows[:count])
    chances[~taken], scores[~taken] = 0.5, 0
    multipliers = np.array([auction.multiplier for auction in auctions])
    scores *= (multipliers / usual_stakes(*rules.T[1:]))[:, None]
    bidders = made.games, (made.seats - landlords[made.games]) % 3
    bid_samples = ScoreSamples(
        model.inputs(made.features), made.bids, chances[bidders], scores[bidders]
    )

    rows[doubled[rng.random(len(doubled)) < SHOWN_SHARE], FACTOR] = OPEN_FACTOR
    unbid = rng.random(count) < UNBID_SHARE
    return Openings(rows[np.concatenate([taken & ~unbid, unbid])], bid_samples, double_samples)


def _expected(model: Model, rows: Ints) -> tuple[Floats, Floats]:
    """Return each player's chance, and score for a multiplier of 1.

    The critic's estimate stands in for the result: it has the same mean, and far less noise.
    """
    tables = model.inputs(encode_tables(rows, np.arange(len(rows))))
    logits, stakes = map(to_numpy, model.evaluate(tables))
    factors = np.maximum(rows[:, FACTOR : FACTOR + 3], 1)
    stakes *= np.minimum(stake_units(rows), LARGEST_STAKE)
    paid = (stakes * factors[:, 0])[:, None] * factors[:, 1:]
    chances = sigmoid(np.column_stack([logits, -logits, -logits]))
    return chances, np.column_stack([paid.sum(1), -paid])


def _bid(
    model: Model, hands: Ints, rules: Ints, rng: np.random.Generator
) -> tuple[list[Auction], _Bids]:
    auctions = [Auction(Mode.ROB if robbing else Mode.POINTS, 0) for robbing in rules[:, 0]]
    rounds = []
    while games := [game for game, auction in enumerate(auctions) if not auction.is_over]:
        bidding = [auctions[game] for game in games]
        seats = np.array([auction.turn for auction in bidding])
        codes = np.array([bid_codes(auction, auction.turn) for auction in bidding])
        features = np.zeros((len(games), BID_FEATURES), np.uint8)
        encode_bids(hands[games, seats], codes, rules[games], features)
        scores = to_numpy(model.evaluate_bids(model.inputs(features))[1])
        open_bids = (auction.open_bids for auction in bidding)
        is_open = np.array([[bid in bids for bid in range(4)] for bids in open_bids])
        bids = np.where(is_open, _with_noise(scores, BID_NOISE, rng), -np.inf).argmax(1)
        for game, bid in zip(games, bids.tolist(), strict=True):
            auctions[game] = auctions[game].after(bid)
        rounds.append(_Bids(np.array(games), seats, features, bids))
    return auctions, _Bids(*map(np.concatenate, zip(*rounds, strict=True)))


def _double(model: Model, rows: Ints, rng: np.random.Generator) -> tuple[Ints, ScoreSamples]:
    """Play the doubling round. At each turn, try every factor to the round's end for a sample."""
    units = usual_stakes(rows[:, CLUMPED], 0, rows[:, WILD] != NO_WILD)
    tried = []
    for turn, player in enumerate(DOUBLING_ORDER):
        features = encode_doubles(rows, player)
        for pick, factor in enumerate(FACTORS[:2] if player else FACTORS):
            branch = rows.copy()
            branch[:, FACTOR + player] = factor
            for later in DOUBLING_ORDER[turn + 1 :]:
                _choose_factors(model, branch, later, rng)
            chances, scores = _expected(model, branch)
            shares = factor * (1 if player else 2)
            picks = np.full(len(rows), pick)
            tried.append((features, picks, chances[:, player], scores[:, player] / shares / units))
        _choose_factors(model, rows, player, rng)
    features, *targets = map(np.concatenate, zip(*tried, strict=True))
    return rows, ScoreSamples(model.inputs(features), *targets)


def _choose_factors(model: Model, rows: Ints, player: int, rng: np.random.Generator) -> None:
    outputs = model.evaluate_doubles(model.inputs(encode_doubles(rows, player)))
    scores = factor_prospects(*map(to_numpy, outputs))[1]
    allowed = scores[:, :2] if player else scores
    rows[:, FACTOR + player] = FACTORS[_with_noise(allowed, DOUBLE_NOISE, rng).argmax(1)]


def _with_noise(scores: Floats, noise: float, rng: np.random.Generator) -> Floats:
    is_greedy = rng.random((len(scores), 1)) >= EPSILON
    return (scores * is_greedy + noise * rng.gumbel(size=scores.shape)).astype(np.float32)
