"""The training loop: play a batch, learn from it once, and keep a checkpoint and a curve."""

import time
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import torch
from tqdm import tqdm

from games.bots.network import Network

from .auctions import deal_and_bid
from .curve import compare
from .losses import bidder_loss, critic_loss, policy_loss
from .model import Model
from .selfplay import play_games

DEALS_A_BATCH = 768
CHOICES_A_STEP = 5000
LEARNING_RATE = (2e-3, 4e-5)  # each falls in a line from the first to the second
EXPLORATION = (0.11, 0.025)
SECONDS_A_CHECKPOINT = 300


@dataclass
class Progress:
    seconds: float = 0
    games: int = 0
    choices: int = 0


class Trainer:
    """A run that lives in one folder, and continues from the checkpoint there if there is one."""

    def __init__(self, folder: Path, seed: int, dtype: str) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.checkpoint = folder, folder / "checkpoint.pt"
        torch.set_num_threads(1)
        torch.manual_seed(seed)
        device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self.model = Model(device, getattr(torch, dtype))
        self.optimisers = self.model.optimisers()
        self.rng = np.random.default_rng(seed)
        self.progress = Progress()
        if self.checkpoint.exists():
            self._resume()

    def run(self, hours: float) -> None:
        """Trains until the whole run, earlier sittings included, has had this much CPU time."""
        progress, total = self.progress, hours * 3600
        saved_at = progress.seconds
        with tqdm(total=round(total), initial=round(saved_at), unit="s", mininterval=5) as bar:
            while progress.seconds < total:
                started = time.process_time()
                self.learn_batch(progress.seconds / total)
                progress.seconds += time.process_time() - started
                bar.set_postfix(games=progress.games, refresh=False)
                bar.update(round(min(progress.seconds, total)) - bar.n)
                if progress.seconds >= min(saved_at + SECONDS_A_CHECKPOINT, total):
                    self.save()
                    saved_at = progress.seconds

    def learn_batch(self, done: float) -> None:
        model = self.model
        with torch.no_grad():
            rows, bids = deal_and_bid(model, DEALS_A_BATCH, self.rng)
            plays = play_games(model, rows, self.rng)
        steps = max(round(len(plays.counts) / CHOICES_A_STEP), 1)
        play_samples = np.array_split(self.rng.permutation(len(plays.counts)), steps)
        bid_samples = np.array_split(self.rng.permutation(len(bids.bids)), steps)
        rate, exploration = (
            float(np.interp(done, (0, 1), x)) for x in (LEARNING_RATE, EXPLORATION)
        )
        for play_sample, bid_sample in zip(play_samples, bid_samples, strict=True):
            loss = policy_loss(model, plays, play_sample, exploration)
            loss += critic_loss(model, plays, play_sample) + bidder_loss(model, bids, bid_sample)
            torch.autograd.backward(loss)
            torch.nn.utils.clip_grad_norm_(model.weights.values(), 1.0)
            for optimiser in self.optimisers:
                optimiser.param_groups[0]["lr"] = rate
                optimiser.step()
                optimiser.zero_grad()
        self.progress.games += len(rows)
        self.progress.choices += len(plays.counts)

    def save(self) -> None:
        state = {
            "weights": self.model.weights,
            "optimisers": [optimiser.state_dict() for optimiser in self.optimisers],
            "rng": self.rng.bit_generator.state,
            "progress": asdict(self.progress),
        }
        draft = self.checkpoint.with_suffix(".draft")
        torch.save(state, draft)
        draft.replace(self.checkpoint)
        weights = self.folder / f"weights-{self.progress.games:09}.npz"
        self.model.export(weights)
        self._extend_curve(weights)

    def _extend_curve(self, weights: Path) -> None:
        wins, score = compare(Network(weights), Network(min(self.folder.glob("weights-*.npz"))))
        hours = self.progress.seconds / 3600
        with (self.folder / "curve.csv").open("a") as curve:
            if not curve.tell():
                print("cpu_hours,games,share_of_wins,mean_score", file=curve)
            print(f"{hours:.2f},{self.progress.games},{wins:.3f},{score:.2f}", file=curve)
        tqdm.write(f"{weights.name} wins {wins:.3f} against the first, scoring {score:+.2f}")

    def _resume(self) -> None:
        state = torch.load(self.checkpoint, self.model.device, weights_only=True)
        for name, weight in self.model.weights.items():
            weight.data.copy_(state["weights"][name])
        for optimiser, saved in zip(self.optimisers, state["optimisers"], strict=True):
            optimiser.load_state_dict(saved)
        self.rng.bit_generator.state = state["rng"]
        self.progress = Progress(**state["progress"])
