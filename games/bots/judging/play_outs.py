"""What a play comes to if every seat then plays as the policy does."""

import numpy as np

from ..fast.batches import MoveBatch, best_of_each, next_batch, play_forced, step_all
from ..fast.jit import Ints
from ..fast.rows import HAND, PLAYED, TURN
from ..network import Network
from ..search import Trials, after_each, appraise

CLOSE_CALL = 1.0  # in the mimic's logits


class PlayOuts:
    """Tries moves for one choice, and remembers each seat's answers."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self._answers: dict[bytes, int] = {}

    def try_moves(self, worlds: Ints, moves: Ints, depth: int) -> Trials:
        """The critic judges after so many more choices, each made from one seat's knowledge."""
        rows = after_each(worlds, moves)
        games = np.arange(len(rows))
        for _ in range(depth):
            if len(games := play_forced(rows, games)[0]):
                step_all(rows, games, self._next_moves(rows[games]))
        return Trials.of(worlds, *appraise(self.network, rows))

    def _next_moves(self, rows: Ints) -> Ints:
        """The move in each game. It is worked out once for games that look alike to the mover."""
        own_hands = rows[np.arange(len(rows)), HAND + rows[:, TURN]]
        known = np.column_stack([own_hands, rows[:, PLAYED:]])
        # An open hand needs no place in the key, as it is the same in every sampled deal.
        keys = known.view(f"V{known.strides[0]}").ravel().tolist()  # each row as bytes
        new = {key: game for game, key in enumerate(keys) if key not in self._answers}
        if new:
            batch = next_batch(rows, np.array(list(new.values())))
            answers = quick_moves(self.network, batch)
            self._answers.update(zip(new, answers.tolist(), strict=True))
        return np.array([self._answers[key] for key in keys])


def quick_moves(network: Network, batch: MoveBatch) -> Ints:
    """The mimic chooses, and leaves its close calls to the policy."""
    logits = network.mimic_logits(batch.seat_features, batch.move_features, batch.counts)
    best = best_of_each(logits, batch.counts)
    close = logits > logits[best].repeat(batch.counts) - CLOSE_CALL
    rivals = np.add.reduceat(close, batch.starts)
    if (unsure := rivals > 1).any():
        options = np.flatnonzero(close & unsure.repeat(batch.counts))
        seats = network.tower("seat", batch.seat_features[unsure])
        logits = network.move_logits(seats, batch.move_features[options], rivals[unsure])
        best[unsure] = options[best_of_each(logits, rivals[unsure])]
    moves: Ints = batch.moves[best]
    return moves
