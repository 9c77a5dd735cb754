import os
import subprocess
import sys

import numpy as np
import pytest

from games.bots.bot import WEIGHTS
from games.bots.fast.batches import best_of_each, next_batch, step_all
from games.bots.fast.features import encode_tables
from games.bots.network import Network, sigmoid
from games.bots.weights import Weights
from games.training.deals import shuffled

from .exact import ExactNetwork


def answers(network, rows, batch):
    policy = network.policy_logits(*batch.encode(rows))
    rollout = network.rollout_logits(*batch.encode(rows))
    chances = sigmoid(network.evaluate(encode_tables(rows, batch.games))[0])
    return best_of_each(policy, batch.counts), best_of_each(rollout, batch.counts), chances


@pytest.mark.parametrize("clumped", [False, True])
def test_rounding_changes_few_choices_and_hardly_a_chance(clumped):
    weights = Weights.read(WEIGHTS)
    rounded, exact = Network(weights), ExactNetwork(weights)
    rows, games = shuffled(60, np.random.default_rng(0), clumped).unbid_openings(), np.arange(60)
    found = []
    while len(games := (batch := next_batch(rows, games)).games):
        truth = answers(exact, rows, batch)
        found.append(np.subtract(answers(rounded, rows, batch), truth))
        step_all(rows, games, batch.moves[truth[0]])
    policy, rollout, chances = np.hstack(found)
    assert np.mean(policy != 0) < 0.04
    assert np.mean(rollout != 0) < 0.04
    assert 0 < np.abs(chances).mean() < 0.01


def test_a_batch_may_be_empty():
    rows = shuffled(1, np.random.default_rng(0)).unbid_openings()
    found = answers(Network(Weights.read(WEIGHTS)), rows, next_batch(rows, np.arange(0)))
    assert [len(each) for each in found] == [0, 0, 0]


def test_the_runtimes_telemetry_is_off_before_it_loads():
    # The hook stops at the import, so that this test reports nothing even if it fails.
    program = """
import os, sys

def stop(event, details):
    if event == "import" and details[0] == "onnxruntime":
        sys.exit(f"disabled: {os.environ.get('ORT_DISABLE_TELEMETRY')}")

sys.addaudithook(stop)
import games.bots.master
"""
    environment = os.environ | {"ORT_DISABLE_TELEMETRY": "0"}
    run = subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True)
    assert run.stderr.strip() == b"disabled: 1"
