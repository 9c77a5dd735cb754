"""A training run: its learners, its progress, its checkpoint and its curve."""

import time
from multiprocessing.process import BaseProcess
from pathlib import Path

import numpy as np
import torch
from torch import multiprocessing
from tqdm import tqdm

from games.bots.network import Network

from .curve import compare
from .learner import Learner
from .model import Model

SECONDS_A_CHECKPOINT = 600


class Progress:
    """CPU seconds and games so far. Each learner adds to its own row."""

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
    """A run that lives in one folder, and continues from the checkpoint there if there is one."""

    def __init__(self, folder: Path, hours: float, cores: int, seed: int, dtype: str) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.checkpoint = folder, folder / "checkpoint.pt"
        torch.manual_seed(seed)
        device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self.model = Model(device, getattr(torch, dtype))
        self.learner = Learner(self.model, np.random.default_rng(seed))
        self.progress = Progress(cores, hours)
        if self.checkpoint.exists():
            self._resume()

    def run(self) -> None:
        """Trains until the whole run, earlier sittings included, has had its CPU time."""
        progress = self.progress
        helpers = self._start_helpers()
        saved_at = progress.seconds
        with tqdm(total=round(progress.goal), initial=round(saved_at), unit="s") as bar:
            while saved_at < progress.goal:
                progress.advance(self.learner, 0)
                seconds = min(progress.seconds, progress.goal)
                for helper in helpers:
                    helper.join(None if seconds == progress.goal else 0)
                    if helper.exitcode:
                        raise ChildProcessError(
                            "a learner died; the run resumes from its checkpoint"
                        )
                bar.set_postfix(games=progress.games, refresh=False)
                bar.update(round(seconds) - bar.n)
                if seconds >= min(saved_at + SECONDS_A_CHECKPOINT, progress.goal):
                    self._save()
                    saved_at = seconds

    def _start_helpers(self) -> list[BaseProcess]:
        """torch moves each tensor that is handed to another process into shared memory."""
        spawn, helpers = multiprocessing.get_context("spawn"), list[BaseProcess]()
        for row in range(1, len(self.progress.rows)):
            work = self.model, self.progress, row, int(self.learner.rng.integers(2**63))
            helpers.append(spawn.Process(target=_help, args=work, daemon=True))
            helpers[-1].start()
        return helpers

    def _save(self) -> None:
        seconds, games = self.progress.seconds, self.progress.games
        state = {
            "weights": self.model.weights,
            "optimisers": [optimiser.state_dict() for optimiser in self.learner.optimisers],
            "rng": self.learner.rng.bit_generator.state,
            "progress": {"seconds": seconds, "games": games},
        }
        draft = self.checkpoint.with_suffix(".draft")
        torch.save(state, draft)
        draft.replace(self.checkpoint)
        weights = self.folder / f"weights-{games:09}.npz"
        self.model.export(weights)
        self._extend_curve(weights, seconds / 3600, games)

    def _extend_curve(self, weights: Path, hours: float, games: int) -> None:
        wins, score = compare(Network(weights), Network(min(self.folder.glob("weights-*.npz"))))
        with (self.folder / "curve.csv").open("a") as curve:
            if not curve.tell():
                print("cpu_hours,games,share_of_wins,mean_score", file=curve)
            print(f"{hours:.2f},{games},{wins:.3f},{score:.2f}", file=curve)
        tqdm.write(f"{weights.name} wins {wins:.3f} against the first, scoring {score:+.2f}")

    def _resume(self) -> None:
        state = torch.load(self.checkpoint, self.model.device, weights_only=True)
        for name, weight in self.model.weights.items():
            weight.data.copy_(state["weights"][name])
        for optimiser, saved in zip(self.learner.optimisers, state["optimisers"], strict=True):
            optimiser.load_state_dict(saved)
        self.learner.rng.bit_generator.state = state["rng"]
        done = state["progress"]
        self.progress.rows[0] = torch.tensor([done["seconds"], done["games"]], dtype=torch.float64)


def _help(model: Model, progress: Progress, row: int, seed: int) -> None:
    """Learns on another core, into the same weights.

    There is no lock: steps are small, and the clipped gradient allows for a policy that moved.
    """
    learner, trainer = Learner(model, np.random.default_rng(seed)), multiprocessing.parent_process()
    while trainer and trainer.is_alive() and progress.seconds < progress.goal:
        progress.advance(learner, row)
