import json
from importlib.util import find_spec
from itertools import product
from os import environ

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from games.bots.bot import WEIGHTS, Level
from games.bots.fast.batches import best_of_each, next_batch
from games.bots.fast.hands import NO_WILD, bomb_count
from games.bots.fast.rows import CLUMPED, FACTOR, WILD
from games.bots.judging.scale import Scale, scale
from games.bots.levels import bot_version
from games.bots.network import Network
from games.bots.search import evaluate
from games.bots.weights import Calibration, Weights
from games.training.deals import shuffled
from tests.support.servers import wait_until

from .exact import ExactNetwork
from .released import released_arrays


@pytest.fixture
def trainer(monkeypatch):
    if not find_spec("torch") and environ.get("CI") != "true":
        pytest.skip('training needs torch: pip install ".[train]"')
    from games.training.trainer import Trainer

    monkeypatch.setattr("games.training.learner.DEALS_A_BATCH", 64)
    monkeypatch.setattr("games.training.curve.DEALS", 20)

    def trainer(folder, seed=1, hours=1e-9, cores=1, start=None, wild_only=False):
        return Trainer(folder, hours, cores, seed, "float32", start, wild_only)

    return trainer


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
    assert all(w.equal(resumed.average[name]) for name, w in unbroken.average.items())
    for curve in ("curve.csv", "curve-clumped.csv", "curve-wild.csv"):
        assert (tmp_path / curve).read_text().splitlines()[1].endswith("0.500,0.00")


def test_a_run_starts_from_given_weights_and_keeps_its_gentle_pace(trainer, tmp_path):
    start = Weights(Weights.read(WEIGHTS).arrays, calibration=Calibration(landlord=0.5))
    run = trainer(tmp_path, start=start)
    run.run()
    first, latest = map(Weights.read, sorted(tmp_path.glob("weights-*.npz")))
    assert np.allclose(first.arrays["seat.1.weight"], start.arrays["seat.1.weight"], atol=0.004)
    assert 0 < np.abs(latest.arrays["seat.1.weight"] - first.arrays["seat.1.weight"]).max() < 0.01
    assert latest.calibration == start.calibration
    fresh_pace = trainer(tmp_path / "fresh").learner.first_rates
    assert trainer(tmp_path).learner.first_rates == run.learner.first_rates < fresh_pace


def test_training_only_the_wilds_leaves_other_games_exactly_as_they_were(trainer, tmp_path):
    trainer(tmp_path, start=Weights.read(WEIGHTS), wild_only=True).run()
    latest = trainer(tmp_path)  # it continues as it began
    latest.progress.goal = latest.progress.seconds + 1e-6
    networks = [Network(Weights.read(path)) for path in (WEIGHTS, latest.run())]
    for wild in (False, True):
        rows = shuffled(20, np.random.default_rng(0), 0.5, wild).unbid_openings()
        inputs = next_batch(rows, np.arange(20)).encode(rows)
        before, after = (
            np.hstack(
                [one.policy_logits(*inputs), one.rollout_logits(*inputs), *evaluate(one, rows)]
            )
            for one in networks
        )
        assert np.allclose(before, after, atol=1e-4) != wild


def test_a_run_of_the_released_version_continues(trainer, tmp_path):
    import torch

    from games.training.model import to_arrays

    arrays = released_arrays()
    np.savez(tmp_path / "weights-000001000.npz", **arrays)
    checkpoint = {
        "weights": {name: torch.tensor(array.T).float() for name, array in arrays.items()},
        "optimisers": [{}, {}],
        "rng": np.random.default_rng(0).bit_generator.state,
        "progress": {"seconds": 3600.0, "games": 1000},
    }
    torch.save(checkpoint, tmp_path / "checkpoint.pt")
    run = trainer(tmp_path, hours=1 + 1e-9)
    resumed = to_arrays(run.model.weights)
    assert all(
        np.array_equal(resumed[name][tuple(map(slice, old.shape))], old)
        for name, old in arrays.items()
    )
    assert resumed["double.0.weight"].any()
    run.run()
    assert run.progress.games > 1000
    assert len(list(tmp_path.glob("weights-*.npz"))) == 2


def test_self_play_meets_every_mix_of_rules(trainer, tmp_path):
    from games.training.auctions import open_games

    rows = open_games(trainer(tmp_path).model, 1200, np.random.default_rng(0), 0.5).rows
    mixes = {(row[CLUMPED], row[WILD] != NO_WILD, row[FACTOR]) for row in rows}
    assert mixes == set(product((0, 1), (0, 1), (0, 1, 2, 4)))
    assert set(rows[:, FACTOR + 1 : FACTOR + 3].ravel()) == {0, 1, 2}


@pytest.mark.parametrize(("clumped", "bombs"), [(False, 0.6), (True, 4.4)])
def test_simulated_deals_hold_as_many_bombs_as_real_ones_in_every_seat(clumped, bombs):
    hands = shuffled(3000, np.random.default_rng(0), clumped).hands
    assert np.vectorize(bomb_count)(hands).mean(0) == pytest.approx([bombs / 3] * 3, abs=0.07)


def test_a_second_core_changes_the_same_weights(trainer, tmp_path, monkeypatch):
    from .quick_learner import QuickLearner

    monkeypatch.setattr("games.training.trainer.Learner", QuickLearner)
    run = trainer(tmp_path, hours=1, cores=2)
    before = {name: weight.clone() for name, weight in run.model.weights.items()}

    def leave_it_to_the_other(done):
        if run.progress.games:  # the other starts after this one's first batch
            wait_until(lambda: run.progress.games > 1, seconds=240)
            run.progress.rows[0, 0] = run.progress.goal
        return 1

    monkeypatch.setattr(run.learner, "learn_batch", leave_it_to_the_other)
    run.run()
    assert [name for name, weight in run.model.weights.items() if weight.equal(before[name])] == []


def test_exported_weights_play_as_they_trained(trainer, tmp_path):
    from games.training.auctions import open_games
    from games.training.model import to_arrays, to_numpy

    model = trainer(tmp_path).model
    Weights(to_arrays(model.weights)).write(tmp_path / "weights.npz")
    network = ExactNetwork(Weights.read(tmp_path / "weights.npz"))
    rows = open_games(model, 8, np.random.default_rng(0)).rows
    seats, moves, counts = next_batch(rows, np.arange(len(rows))).encode(rows)
    played = network.policy_logits(seats, moves, counts)
    trained = model.policy_logits(model.inputs(seats), model.inputs(moves), counts)
    assert np.allclose(played, to_numpy(trained), atol=played.std() / 10)
    assert played.std() > 1e-3


def test_the_rollout_policy_learns_the_policys_choices(trainer, tmp_path):
    from games.training.model import to_arrays, to_numpy

    shipped = Weights.read(WEIGHTS)
    untrained = to_arrays(trainer(tmp_path).model.weights)
    arrays = shipped.arrays | {name: untrained[name] for name in untrained if "mimic." in name}
    run = trainer(tmp_path, start=Weights(arrays, shipped.sizes))
    model, rows = run.model, shuffled(300, np.random.default_rng(0)).unbid_openings()
    *features, counts = next_batch(rows, np.arange(len(rows))).encode(rows)
    seats, moves = map(model.inputs, features)

    def agreement():
        policy = to_numpy(model.policy_logits(seats, moves, counts))
        rollout = to_numpy(model.rollout_logits(seats, moves, counts))
        return np.mean(best_of_each(policy, counts) == best_of_each(rollout, counts))

    before = agreement()
    for _ in range(20):
        run.learner.learn_batch(0)
    assert agreement() > before + 0.2


def test_the_subsampled_choices_give_the_policy_the_gradient_of_them_all(trainer, tmp_path):
    from games.training.losses import Choices, policy_loss, subsample
    from games.training.selfplay import play_games

    model, rng = trainer(tmp_path, start=Weights.read(WEIGHTS)).model, np.random.default_rng(0)
    plays = play_games(model, shuffled(100, rng).unbid_openings(), rng)
    samples = [subsample(plays, rng) for _ in range(40)]
    choices = Choices.of(model, plays, np.concatenate(samples))
    choices = choices._replace(
        advantages=np.ones_like(choices.advantages), move_advantages=0 * choices.move_advantages
    )
    seats = model.tower("seat", choices.seats)
    logits = model.move_logits(seats, choices.moves, choices.counts).detach().requires_grad_()
    policy_loss(model, choices, logits, entropy_bonus=0).backward()
    pull_on_picks = -float(logits.grad[choices.picks].sum())
    assert pull_on_picks == pytest.approx(np.mean(1 - np.exp(plays.log_chances)), rel=0.03)
    assert max(map(len, samples)) < 0.7 * len(plays.picks)


def test_the_search_takes_noise_out_of_the_returns_and_adds_no_bias(trainer, tmp_path, monkeypatch):
    from games.training.selfplay import play_games

    model = trainer(tmp_path, start=Weights.read(WEIGHTS)).model

    def same_games():
        rng = np.random.default_rng(0)
        return play_games(model, shuffled(150, rng).unbid_openings(), rng)

    searched = same_games()
    monkeypatch.setattr("games.training.selfplay.SEARCHED", 1)
    sampled = same_games()
    assert not sampled.move_advantages.any()
    assert searched.chances.mean() == pytest.approx(sampled.chances.mean(), abs=0.005)
    estimates = model.evaluate(sampled.tables)[0].sigmoid().detach().numpy()
    assert np.var(searched.chances - estimates) < 0.95 * np.var(sampled.chances - estimates)
    made = np.cumsum(searched.counts) - searched.counts + searched.picks
    assert np.corrcoef(searched.move_advantages[made], sampled.advantages)[0, 1] > 0.1


def test_every_layer_gets_a_gradient(trainer, tmp_path):
    run = trainer(tmp_path)
    gradients = {}
    for name, weight in run.model.weights.items():
        weight.register_hook(lambda grad, name=name: gradients.update({name: grad.abs().sum()}))
    run.learner.learn_batch(0)
    assert {name for name, size in gradients.items() if size > 0} == set(run.model.weights)


def test_the_command_ends_by_fitting_the_coach_and_the_rating(trainer, tmp_path):
    call_command("train", tmp_path, "--hours=0", "--fit-games=6", f"--start={WEIGHTS}")
    shipped, fitted = Weights.read(WEIGHTS), Weights.read(tmp_path / "weights.npz")
    assert fitted.calibration != shipped.calibration
    assert np.allclose(fitted.arrays["seat.1.weight"], shipped.arrays["seat.1.weight"])
    pins = Scale(**json.loads((tmp_path / "pins.json").read_text()))
    assert pins.bots == [bot_version(level, tmp_path / "weights.npz") for level in Level]
    assert pins.bots != scale().bots
    with pytest.raises(CommandError, match="is saved, but can't be fitted: too few games"):
        call_command("train", tmp_path, "--hours=0", "--fit-games=1", f"--start={WEIGHTS}")


@pytest.mark.parametrize(
    "option",
    ["--hours=0", "--fit-games=-1", "--hours=nan", "--hours=inf", "--cores=0", "--seed=-1"],
)
def test_a_senseless_option_is_refused(tmp_path, option):
    with pytest.raises(CommandError, match="zero"):
        call_command("train", tmp_path, "--hours=1", option)


def test_training_only_the_wilds_needs_weights_to_start_from(tmp_path):
    with pytest.raises(CommandError, match="needs the weights"):
        call_command("train", tmp_path, "--hours=1", "--wild-only")
