import numpy as np
import pytest
from django.core.management import CommandError, call_command

from games.bots.fast.batches import next_choices
from games.bots.levels import WEIGHTS
from games.bots.network import Network
from tests.support.servers import wait_until


@pytest.fixture
def trainer(monkeypatch):
    pytest.importorskip("torch", reason='training needs torch: pip install ".[train]"')
    from games.training.trainer import Trainer

    monkeypatch.setattr("games.training.learner.DEALS_A_BATCH", 64)
    return lambda folder, seed=1, hours=1e-9, cores=1: Trainer(
        folder, hours, cores, seed, "float32"
    )


def test_a_resumed_run_continues_exactly_and_extends_its_curve(trainer, tmp_path):
    unbroken = trainer(tmp_path)
    unbroken.run()
    resumed = trainer(tmp_path, seed=2)
    assert resumed.progress.games == unbroken.progress.games > 0
    before = resumed.model.weights["seat.0.weight"].clone()
    for run in (unbroken, resumed):
        run.learner.learn_batch(0.5)
    assert not before.equal(resumed.model.weights["seat.0.weight"])
    assert all(w.equal(resumed.model.weights[name]) for name, w in unbroken.model.weights.items())
    assert (tmp_path / "curve.csv").read_text().splitlines()[1].endswith("0.500,0.00")


def test_a_second_core_changes_the_same_weights(trainer, tmp_path, monkeypatch):
    run = trainer(tmp_path, cores=2)
    before = {name: weight.clone() for name, weight in run.model.weights.items()}

    def leave_it_to_the_other(done):
        wait_until(lambda: run.progress.games, seconds=240)
        return 0

    monkeypatch.setattr(run.learner, "learn_batch", leave_it_to_the_other)
    run.run()
    assert [name for name, weight in run.model.weights.items() if weight.equal(before[name])] == []


def test_exported_weights_play_as_they_trained(trainer, tmp_path):
    from games.training.auctions import deal_and_bid
    from games.training.model import to_numpy

    model = trainer(tmp_path).model
    model.export(tmp_path / "weights.npz")
    network = Network(tmp_path / "weights.npz")
    rows, _ = deal_and_bid(model, 8, np.random.default_rng(0))
    _, counts, _, seats, moves = next_choices(rows, np.arange(len(rows)))
    played = network.move_logits(network.tower("seat", seats), moves, counts)
    trained = model.move_logits(
        model.tower("seat", model.inputs(seats)), model.inputs(moves), counts
    )
    assert np.allclose(played, to_numpy(trained), atol=1e-3)
    assert played.std() > 1e-3


def test_every_layer_gets_a_gradient(trainer, tmp_path):
    run = trainer(tmp_path)
    gradients = {}
    for name, weight in run.model.weights.items():
        weight.register_hook(lambda grad, name=name: gradients.update({name: grad.abs().sum()}))
    run.learner.learn_batch(0)
    assert {name for name, size in gradients.items() if size > 0} == set(run.model.weights)


@pytest.mark.parametrize("option", ["--hours=nan", "--hours=inf", "--cores=0", "--seed=-1"])
def test_a_senseless_option_is_refused(tmp_path, option):
    with pytest.raises(CommandError, match="must be above zero"):
        call_command("train", tmp_path, "--hours=1", option)


def test_a_file_that_holds_no_weights_is_refused(tmp_path):
    (tmp_path / "text.npz").write_text("weights")
    np.savez(tmp_path / "other.npz", other=np.zeros(1))
    with np.load(WEIGHTS) as shipped:
        np.savez(tmp_path / "smaller.npz", **{name: shipped[name][1:] for name in shipped})
    for name in ("text.npz", "other.npz", "smaller.npz", "missing.npz"):
        with pytest.raises(CommandError, match="holds no weights"):
            call_command("bot", "--level=master", f"--weights={tmp_path / name}")
