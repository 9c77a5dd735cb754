import subprocess
import sys

import numpy as np
import pytest

from games.bots.fast.moves import MOVE_OF
from games.bots.fast.rows import CASUAL, new_rows
from games.bots.fast.solver import UNSOLVED, solve, solve_easy
from games.bots.levels import load_master
from games.bots.search import MoveEvaluator, after_each
from games.engine.cards import pack
from games.training.deals import shuffled


def ending(*hands):
    zero = np.zeros(1, np.int64)
    return new_rows(np.array([[pack(hand) for hand in hands]]), zero, np.zeros((1, 3), int), zero)


def results(worlds, moves, nodes):
    evaluator = MoveEvaluator(load_master().network, np.random.default_rng(0), nodes)
    return evaluator.try_moves(worlds, moves)


def chances(worlds, moves, nodes):
    return results(worlds, moves, nodes).chances


WORLD = ending("3677JKK2", "488TQA", "569K")
LEADS = np.array([MOVE_OF[ranks] for ranks in ("3", "6", "77", "J", "KK", "2")])  # two of them win


def test_a_proof_draws_each_estimate_towards_the_truth():
    truth = solve(after_each(WORLD, LEADS), 10**7)[:, None]
    assert set(truth.ravel()) == {0, 1}
    guessed, proved = chances(WORLD, LEADS, nodes=0), chances(WORLD, LEADS, nodes=10**6)
    assert (np.abs(proved - truth) < np.abs(guessed - truth)).all()
    assert np.array_equal(proved > 0.5, truth)


def test_a_peasants_chance_and_stake_take_the_side_of_the_proof():
    world = after_each(WORLD, np.array([MOVE_OF["J"]]))
    answers = np.array([MOVE_OF[ranks] for ranks in ("", "Q", "A")])
    wins = solve(after_each(world, answers), 10**7)[:, None] == 0
    assert set(wins.ravel()) == {False, True}
    found = results(world, answers, nodes=10**6)
    assert np.array_equal(found.chances > 0.5, wins)
    assert np.array_equal(found.stakes > 0, wins)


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


def test_warming_up_leaves_none_of_the_search_to_compile():
    program = """
from games.bots.fast import beliefs, solver
from games.bots.levels import warm_up

warm_up()
for function in beliefs.rewind, beliefs.known_likelihoods, solver.solve, solver.solve_easy:
    assert function.signatures
"""
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
