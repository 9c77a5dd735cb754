"""Manage a training run: its learners, its progress, its checkpoint and its curves."""

import time
from collections.abc import Callable
from functools import partial
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import multiprocessing
from tqdm import tqdm

from games.bots.fast.features import FEATURES_VERSION
from games.bots.weights import Calibration, Sizes, Weights, upgraded

from .curve import extend_curves
from .learner import FROM_NOTHING, FROM_WEIGHTS, WILD_ONLY, Learner, Rates, WildLearner
from .model import Model, to_arrays

SAVED_WEIGHTS = "weights-*.npz"  # numbered by their games
SECONDS_A_CHECKPOINT = 600  # on each core
AVERAGED_GAMES = 200_000  # about how far back the average reaches, or a quarter of a younger run


class Progress:
    """Progress is counted in CPU seconds and games. Each learner adds to its own row."""

    def __init__(self, learners: int, hours: float) -> None:
        self.rows, self.goal = torch.zeros(learners, 2, dtype=torch.float64), hours * 3600

    @property
    def seconds(self) -> float:
        return float(self.rows[:, 0].sum())

    @property
    def games(self) -> int:
        return int(self.rows[:, 1].sum())

    def advance(self, learner: Learner, row: int) -> None:
        started = time.process_time()
        games = learner.learn_batch(self.seconds / self.goal)
        self.rows[row] += torch.tensor([time.process_time() - started, games])


class Trainer:
    """A run lives in one folder, and continues from the checkpoint there if there is one."""

    def __init__(
        self,
        folder: Path,
        hours: float,
        cores: int,
        seed: int,
        dtype: str,
        start: Weights | None = None,
        wild_only: bool = False,
    ) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.checkpoint = folder, folder / "checkpoint.pt"
        torch.manual_seed(seed)
        device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        state = None
        if self.checkpoint.exists():
            state = torch.load(self.checkpoint, device, weights_only=True)
            start, wild_only = _weights_of(state), state.get("wild_only", False)
        self.model = Model(start.sizes if start else Sizes(), device, getattr(torch, dtype))
        self.calibration = start.calibration if start else Calibration()
        if start:
            self.model.adopt(start.arrays)
        # What is exported is a running average: it plays better than the last step's weights.
        self.average = {name: w.detach().clone() for name, w in self.model.weights.items()}
        rates = WILD_ONLY if wild_only else FROM_WEIGHTS if start else FROM_NOTHING
        kind = WildLearner if wild_only else Learner
        self.learner = kind(self.model, np.random.default_rng(seed), rates)
        self.progress = Progress(cores, hours)
        if state:
            self._resume(state)
        elif start:
            start.write(self._weights_path())

    def run(self) -> Path:
        """Train until the run, earlier sittings included, has had its time. Return its weights."""
        progress = self.progress
        workers: list[BaseProcess] = []
        saved_at, interval = progress.seconds, SECONDS_A_CHECKPOINT * len(progress.rows)
        with tqdm(total=round(progress.goal), initial=round(saved_at), unit="s") as bar:
            while saved_at < progress.goal:
                games_before = progress.games
                progress.advance(self.learner, 0)
                self._update_average(progress.games - games_before)
                # After one batch the code is compiled, and the optimisers have a state to share.
                workers = workers or self._start_workers()
                seconds = min(progress.seconds, progress.goal)
                for worker in workers:
                    worker.join(None if seconds == progress.goal else 0)
                    if worker.exitcode:
                        raise ChildProcessError(
                            "a learner died; the run resumes from its checkpoint"
                        )
                bar.set_postfix(games=progress.games, refresh=False)
                bar.update(round(seconds) - bar.n)
                if seconds >= min(saved_at + interval, progress.goal):
                    self._save()
                    saved_at = seconds
        return max(self.folder.glob(SAVED_WEIGHTS))

    def _update_average(self, new_games: int) -> None:
        share = min(new_games / min(self.progress.games / 4, AVERAGED_GAMES), 1)
        for name, weight in self.model.weights.items():
            self.average[name].lerp_(weight.detach(), share)

    def _start_workers(self) -> list[BaseProcess]:
        """Start a learner on each other core. torch puts their tensors in shared memory."""
        spawn, workers = multiprocessing.get_context("spawn"), list[BaseProcess]()
        kind, rates = type(self.learner), self.learner.first_rates
        states = [dict(optimiser.state) for optimiser in self.learner.optimisers]
        for row in range(1, len(self.progress.rows)):
            rng = np.random.default_rng(self.learner.rng.integers(2**63))
            work = partial(kind, self.model, rng, rates), states, self.progress, row
            workers.append(spawn.Process(target=_learn, args=work, daemon=True))
            workers[-1].start()
        return workers

    def _save(self) -> None:
        seconds, games = self.progress.seconds, self.progress.games
        state = {
            "features": FEATURES_VERSION,
            "sizes": tuple(self.model.sizes),
            "calibration": tuple(self.calibration),
            "pace": tuple(self.learner.first_rates),
            "wild_only": isinstance(self.learner, WildLearner),
            "weights": self.model.weights,
            "average": self.average,
            "optimisers": [optimiser.state_dict() for optimiser in self.learner.optimisers],
            "rng": self.learner.rng.bit_generator.state,
            "progress": {"seconds": seconds, "games": games},
        }
        draft = self.checkpoint.with_suffix(".draft")
        torch.save(state, draft)
        draft.replace(self.checkpoint)
        weights = Weights(to_arrays(self.average), self.model.sizes, self.calibration)
        weights.write(self._weights_path(games))
        first = min(self.folder.glob(SAVED_WEIGHTS))
        extend_curves(self._weights_path(games), first, seconds / 3600, games)

    def _weights_path(self, games: int = 0) -> Path:
        return self.folder / f"weights-{games:09}.npz"

    def _resume(self, state: dict[str, Any]) -> None:
        self.learner.rng.bit_generator.state = state["rng"]
        self.learner.first_rates = Rates(*state.get("pace", FROM_NOTHING))
        done = state["progress"]
        self.progress.rows[0] = torch.tensor([done["seconds"], done["games"]], dtype=torch.float64)
        if state.get("features") == FEATURES_VERSION:  # or else these no longer fit the weights
            self.average = state["average"]
            for optimiser, saved in zip(self.learner.optimisers, state["optimisers"], strict=True):
                optimiser.load_state_dict(saved)


def _weights_of(state: dict[str, Any]) -> Weights:
    """Return a checkpoint's weights. One of the first version has no sizes or calibration."""
    sizes, calibration = Sizes(*state.get("sizes", ())), Calibration(*state.get("calibration", ()))
    arrays = upgraded(to_arrays(state["weights"]), sizes, state.get("features", 1))
    return Weights(arrays, sizes, calibration)


def _learn(make: Callable[[], Learner], states: list[Any], progress: Progress, row: int) -> None:
    """Learn on another core, into the same weights and the same optimiser state.

    There is no lock: steps are small, and the clipped gradient allows for a policy that moved.
    """
    learner = make()
    for optimiser, state in zip(learner.optimisers, states, strict=True):
        optimiser.state.update(state)
    trainer = multiprocessing.parent_process()
    while trainer and trainer.is_alive() and progress.seconds < progress.goal:
        progress.advance(learner, row)
