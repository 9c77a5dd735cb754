import numpy as np
import pytest

from games.bots.fast.moves import MOVE_OF
from games.bots.fast.rows import CASUAL, new_rows
from games.bots.fast.solver import UNSOLVED, solve, solve_easy
from games.bots.levels import load_master
from games.bots.search import LookAhead, after_each
from games.engine.cards import pack
from games.training.deals import shuffled


def ending(*hands):
    zero = np.zeros(1, np.int64)
    return new_rows(np.array([[pack(hand) for hand in hands]]), zero, np.zeros((1, 3), int), zero)


def chances(worlds, moves, nodes):
    look_ahead = LookAhead(load_master().network, np.random.default_rng(0), nodes)
    return look_ahead.try_moves(worlds, moves).chances


# Only the 4 wins.
WORLD = ending("3467799JKK2", "4558TQQ", "36688TJQK")
LEADS = np.array([MOVE_OF[ranks] for ranks in ("3", "4", "6", "77", "99", "J", "KK", "2")])


def test_a_proof_draws_each_estimate_towards_the_truth():
    truth = solve(after_each(WORLD, LEADS), 10**7)[:, None]
    assert set(truth.ravel()) == {0, 1}
    guessed, proved = chances(WORLD, LEADS, nodes=0), chances(WORLD, LEADS, nodes=10**6)
    assert (np.abs(proved - truth) < np.abs(guessed - truth)).all()
    assert np.array_equal(proved > 0.5, truth)


@pytest.mark.parametrize("seat", [1, 2])
def test_a_casual_player_is_not_credited_with_perfect_play(seat):
    world = WORLD.copy()
    world[:, CASUAL + seat] = 1
    assert np.array_equal(chances(world, LEADS, nodes=0), chances(world, LEADS, nodes=10**6))


def test_a_game_too_hard_for_its_nodes_is_passed_over():
    hard = shuffled(1, np.random.default_rng(0)).unbid_openings()
    rows = np.vstack([ending("3", "4", "5"), hard, ending("35", "6", "7")])
    winners, spent = solve_easy(rows, 50)
    assert winners.tolist() == [1, UNSOLVED, 0]
    assert 50 < spent < 70
