import json
from random import Random

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from games.bots.bot import WEIGHTS, Level
from games.bots.fast.batches import best_of_each, next_batch, step_all
from games.bots.fast.moves import MOVE_OF
from games.bots.fast.rows import HAND
from games.bots.judging.chances import greedy_moves
from games.bots.levels import load_bot
from games.bots.positions import bid_features, history_of
from games.bots.prediction import Prediction
from games.bots.protocol import answer, read_position
from games.bots.search import evaluate
from games.bots.weights import Calibration, Sizes, Weights, layers
from games.engine.cards import pack
from games.engine.fields import Fields
from games.training.deals import shuffled

from .exact import ExactNetwork
from .released import released_arrays

BID = {"seat": 1, "hand": "3455789TJQKAA222R", "mode": "points", "first": 0, "bids": [2]}
PLAY = BID | {"bids": [3], "landlord": 0, "bottom": "46K", "plays": ["44"]}


def test_weights_of_the_released_version_give_the_numbers_that_it_gave(tmp_path):
    np.savez(tmp_path / "old.npz", **released_arrays())
    network = ExactNetwork(Weights.read(tmp_path / "old.npz"))
    position = read_position(Fields(PLAY))
    moves = np.array([MOVE_OF[play.ranks] for play in position.legal_plays()])
    prediction = Prediction(network, history_of(position), moves)
    assert prediction.logits == pytest.approx([10.3807, 12.2226, 10.2401, 10.7809], abs=1e-3)
    worlds = np.tile(prediction.row, (2, 1))
    worlds[:, HAND] = pack("335566999TTJJQKA2B"), pack("33666999TTTJJJKA2B")
    worlds[:, HAND + 2] = pack("3466777888TJQQKKA"), pack("34556777888QQQKKA")
    chances, stakes = evaluate(network, worlds)
    assert [*chances, *stakes] == pytest.approx([0.7590, 0.7537, 0.4993, 0.4880], abs=1e-3)
    scores = network.evaluate_bids(bid_features(read_position(Fields(BID))))[1][0]
    assert scores == pytest.approx([-2.4513, -0.9002, 0.2607, -0.5778], abs=1e-3)
    assert network.calibration == (0.77, 0.85, 1, 1, 1, 1, 1, 1)


@pytest.mark.parametrize("effort", [1, 100])
def test_weights_of_the_released_version_still_search(tmp_path, effort):
    np.savez(tmp_path / "old.npz", **released_arrays())
    master = load_bot(Level.MASTER, tmp_path / "old.npz")
    position = read_position(Fields(PLAY))
    assert master.play(position, Random(0), effort) in position.legal_plays()


@pytest.mark.parametrize("lacking", ["absent", "zeros"])
def test_the_networks_that_a_file_lacks_are_the_shipped_ones(tmp_path, lacking):
    np.savez(path := tmp_path / "old.npz", **released_arrays())
    shipped, own = Weights.read(WEIGHTS).arrays, Weights.read(path).arrays
    borrowed = shipped.keys() - released_arrays().keys()
    if lacking == "zeros":  # as a run's first weights were once saved, from an older file
        Weights(own | {name: 0 * own[name] for name in borrowed}).write(path)
    read = Weights.read(path).arrays
    assert {name for name in read if np.array_equal(read[name], shipped[name])} == borrowed
    request = Fields(PLAY | {"plays": [], "rules": ["doubling"], "doubles": []})
    assert answer(load_bot(Level.MASTER, path), request) == answer(load_bot(Level.MASTER), request)


def test_greedy_rollouts_nearly_always_follow_the_policy():
    network = load_bot(Level.MASTER).network
    rows, games = shuffled(100, np.random.default_rng(0)).unbid_openings(), np.arange(100)
    agreed = []
    while len(games := (batch := next_batch(rows, games)).games):
        logits = network.policy_logits(*batch.encode(rows))
        moves = greedy_moves(network, rows, batch)
        agreed += list(moves == batch.moves[best_of_each(logits, batch.counts)])
        step_all(rows, games, moves)
    assert np.mean(agreed) >= 0.93


def test_a_file_carries_its_own_sizes_and_calibration(tmp_path):
    sizes = Sizes(wide=24, narrow=16, key=8, mimic=12, mimic_narrow=10, mimic_key=4)
    calibration = Calibration(0.5, 0.6, 0.7, 0.8, 0.9)
    arrays = {}
    for name, shape in layers(sizes).items():
        arrays |= {f"{name}.weight": np.full(shape, 1 / 64), f"{name}.bias": np.zeros(shape[1])}
    Weights(arrays, sizes, calibration).write(tmp_path / "small.npz")
    read = Weights.read(tmp_path / "small.npz")
    assert (read.sizes, read.calibration) == (sizes, calibration)
    bot = load_bot(Level.MASTER, tmp_path / "small.npz")
    assert answer(bot, Fields(PLAY))["play"] in ("", "55", "AA", "22")


def test_a_file_that_is_read_and_written_again_loses_nothing_more(tmp_path):
    np.savez(tmp_path / "old.npz", **released_arrays())
    old = Weights.read(tmp_path / "old.npz")
    old.write(tmp_path / "once.npz")
    once = Weights.read(tmp_path / "once.npz")
    once.write(tmp_path / "twice.npz")
    twice = Weights.read(tmp_path / "twice.npz")
    for name, array in old.arrays.items():
        assert np.abs(once.arrays[name] - array).max() <= np.abs(array).max() / 250
        assert np.allclose(twice.arrays[name], once.arrays[name], rtol=1e-6)


def test_a_file_that_holds_no_usable_weights_is_refused_with_the_cause(tmp_path):
    (tmp_path / "text.npz").write_text("weights")
    np.savez(tmp_path / "other.npz", other=np.zeros(1))
    with np.load(WEIGHTS) as shipped:
        arrays = dict(shipped)
    np.savez(tmp_path / "smaller.npz", **arrays | {"seat.1.bias": np.zeros(3)})
    np.savez(tmp_path / "later.npz", **arrays | {"about": json.dumps({"features": 99})})
    causes = {
        "text.npz": "not a zip",
        "other.npz": "another size",
        "smaller.npz": "another size",
        "later.npz": "later version",
        "missing.npz": "No such file",
    }
    for name, cause in causes.items():
        with pytest.raises(CommandError, match=f"holds no weights.*{cause}"):
            call_command("bot", "--level=master", f"--weights={tmp_path / name}")
