from random import Random

import numpy as np
import pytest

from games.bots.judging.chances import calibrated, narrowed
from games.bots.levels import load_master
from games.bots.master import Master
from games.bots.novice import Novice
from games.bots.weights import Calibration
from games.engine.position import PlayPosition
from games.engine.rules import Rules
from games.training.fitting import (
    Estimate,
    FittingError,
    best_calibration,
    best_gap_exponent,
    policy_game,
    seated_game,
)


def test_a_known_bias_is_found_again():
    truth, found = Calibration(0.6, 0.9, 1.2, 1.5, sharpness=0.8), []
    for clumped in (False, True):
        for seat in (0, 1):
            position = PlayPosition(seat, "", 0, "", rules=Rules(clumped=clumped))
            for chance in np.linspace(0.05, 0.95, 10):
                wins = round(200 * calibrated(truth, position, chance))
                found += [Estimate(position, chance, game < wins) for game in range(200)]
    assert best_calibration(found) == pytest.approx(truth, abs=0.021)


def test_a_known_overstatement_of_gaps_is_found_again():
    truth, gaps = Calibration(gap_exponent=0.6), []
    for chance in np.linspace(0.05, 0.5, 10):
        losses = round(200 * (0.8 - narrowed(truth, chance, 0.8)))
        gaps += [(0.8, chance, game < losses) for game in range(200)]
    assert best_gap_exponent(gaps) == pytest.approx(0.6, abs=0.011)
    assert best_gap_exponent([]) == 1


def test_every_player_is_measured_with_the_same_cards_and_role():
    master = load_master()
    ours, novices = (seated_game(master, bot.choose, 3) for bot in (master, Novice()))
    assert (ours.deal, ours.auction) == (novices.deal, novices.auction)
    assert ours.turns != novices.turns


def test_weights_that_never_bid_are_refused_and_not_waited_for():
    class Shy(Master):
        def bid(self, position):
            return 0

    with pytest.raises(FittingError, match="passed out 100 deals"):
        policy_game(Shy(load_master().network), Random(0))
