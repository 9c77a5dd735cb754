import shlex
import sys
from io import StringIO

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from games.bots.fast.batches import next_choices
from games.bots.network import Network
from tests.support.servers import MANAGE


def arena(*arguments):
    out = StringIO()
    call_command("arena", *arguments, stdout=out)
    return {line[:14].strip(): line[15:] for line in out.getvalue().splitlines()}


def test_a_bot_ties_with_itself_through_the_protocol():
    program = shlex.join([*MANAGE, "bot", "--level", "novice"])
    for options in ([], ["--mode", "rob"]):
        report = arena("novice", program, "--deals", "15", *options)
        assert (report["share of wins"], report["mean score"]) == ("0.500 ± 0.000", "0.000 ± 0.000")


def test_the_shipped_network_outplays_the_novice_and_a_seed_repeats():
    first, again = (arena("regular", "novice", "--deals", "150")["share of wins"] for _ in range(2))
    assert first == again
    assert float(first.split()[0]) > 0.55


@pytest.mark.parametrize(
    ("program", "message"),
    [
        ("no-such-program", "can't be run"),
        (f"{sys.executable} -c pass", "wrong answer"),
        (
            f"""{sys.executable} -uc 'for _ in open(0): print("{{\\"play\\": \\"BR\\"}}")'""",
            "wrong answer",
        ),
    ],
)
def test_a_broken_entrant_is_named_as_such(program, message):
    with pytest.raises(CommandError, match=message):
        arena(program, "novice", "--deals", "3")


@pytest.fixture
def trainer(monkeypatch):
    pytest.importorskip("torch", reason='training needs torch: pip install ".[train]"')
    from games.training import trainer

    monkeypatch.setattr(trainer, "DEALS_A_BATCH", 64)
    return trainer.Trainer


def test_a_resumed_run_continues_exactly_and_extends_its_curve(trainer, tmp_path):
    unbroken = trainer(tmp_path, 1, "float32")
    unbroken.learn_batch(0)
    unbroken.save()
    resumed = trainer(tmp_path, 2, "float32")
    before = resumed.model.weights["seat.0.weight"].clone()
    for run in (unbroken, resumed):
        run.learn_batch(0.5)
    assert not before.equal(resumed.model.weights["seat.0.weight"])
    assert all(w.equal(resumed.model.weights[name]) for name, w in unbroken.model.weights.items())
    assert (tmp_path / "curve.csv").read_text().splitlines()[1].endswith("0.500,0.00")


def test_exported_weights_play_as_they_trained(trainer, tmp_path):
    from games.training.auctions import deal_and_bid
    from games.training.model import to_numpy

    model = trainer(tmp_path, 1, "float32").model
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
