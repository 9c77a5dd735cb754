"""The unseen cards are guessed from what the others did, and from nothing else."""

from functools import cache
from random import Random

import numpy as np
import pytest

from games.bots.bot import as_move
from games.bots.fast.beliefs import FAIR, UNIFORMS, determinize
from games.bots.fast.rows import HAND, TURN
from games.bots.levels import load_master
from games.bots.positions import history_of
from games.bots.prediction import Prediction, likelihoods
from games.engine.cards import pack, ranks_of, unpack, without
from games.engine.judging import classify
from games.engine.position import PlayPosition
from games.engine.rules import Rules
from games.engine.view import View
from tests.support.deals import random_game

MASTER = load_master()


@cache
def choices(clumped):
    """From the network's games: each history as its mover knows it, and the true hands."""
    found = []
    for seed in range(20):
        state = next(one for one in random_game(seed, clumped=clumped) if one.landlord is not None)
        while (seat := state.turn) is not None:
            view = View.of(state, seat)
            if len(state.turns) % 4 == 3:
                hands = [state.hands[(state.landlord + offset) % 3] for offset in range(3)]
                found.append((history_of(view.position), [pack(ranks_of(hand)) for hand in hands]))
            state = state.apply(seat, as_move(MASTER.choose(view.position, Random(), 0), view))
    return found


def deals(history, way=Prediction.sample_posterior):
    prediction = Prediction(MASTER.network, history, np.zeros(1, np.int64))
    return way(prediction, 12, np.random.default_rng(0))


@pytest.mark.parametrize("clumped", [False, True])
def test_the_deals_are_the_same_whatever_the_true_split(clumped):
    for history, hands in choices(clumped)[::4]:
        true = history.copy()
        true[:, HAND : HAND + 3] += hands - history[-1, HAND : HAND + 3]
        assert np.array_equal(deals(history), deals(true))


@pytest.mark.parametrize("clumped", [False, True])
def test_likelihood_weighting_comes_nearer_to_the_truth_than_the_prior_or_a_shuffle(clumped):
    misplaced = np.zeros(3)
    for history, hands in choices(clumped):
        other = (history[-1, TURN] + 1) % 3
        fair = determinize(history[-1], FAIR, np.random.default_rng(0).random((12, UNIFORMS)))
        misplaced += [
            sum(len(without(unpack(world[other]), unpack(hands[other]))) for world in worlds)
            for worlds in (deals(history), deals(history, Prediction.sample_prior), fair)
        ]
    weighted, prior, shuffled = misplaced
    assert weighted < 0.95 * prior
    assert prior < 0.95 * shuffled


def test_peasants_who_passed_on_a_low_trio_hardly_hold_spare_ones():
    plays = tuple(map(classify, ["3334", "", ""]))
    history = history_of(PlayPosition(0, "44556789TJQKA2BR", 0, "345", plays))
    unseen = history[-1, HAND + 1] + history[-1, HAND + 2]
    worlds = history[[-1, -1]]
    worlds[:, HAND + 1] = pack("3566778899TTJQKA2"), pack("35666888TTJQQQKA2")
    worlds[:, HAND + 2] = unseen - worlds[:, HAND + 1]
    no_trios, spare_trios = likelihoods(MASTER.network, history, worlds)
    assert no_trios > 5 * spare_trios > 0


def test_an_open_hand_leaves_one_deal_however_oddly_it_was_played():
    landlord, hand = "4455667789TJQKA2BR", "3456789TJQKKAA222"
    plays = tuple(map(classify, ["3", "", "", "3"]))
    rules, doubles = Rules(doubling=True), (1, 1, 4)
    position = PlayPosition(1, hand, 0, "345", plays, None, rules, doubles, landlord)
    assert {unpack(world[HAND]) for world in deals(history_of(position))} == {landlord}
