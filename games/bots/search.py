"""The look-ahead: each promising move is tried in the same sampled deals of the unseen cards."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from .bot import FULL_EFFORT
from .fast.batches import (
    MoveBatch,
    best_of_each,
    encode_tables,
    next_batch,
    play_forced,
    step_all,
)
from .fast.jit import Floats, Ints
from .fast.rows import BOMBS, HAND, PLAYED, TURN, outcomes, sees_all, stake_units
from .fast.solver import UNSOLVED, cards_in_play, solve
from .network import Network, sigmoid, utility

ENDGAME_CARDS, OPEN_ENDGAME_CARDS = 20, 28  # against an open hand there is only one deal to solve
ENDGAME_NODES = 200_000
CLOSE_CALL = 1.0  # in the mimic's logits
# Work is counted in positions shown to the policy or the critic. What else takes time, as such:
WORK_A_DEAL = 35  # drawing and reading it
WORK_A_MOVE, WORK_A_BATCH = 0.06, 25


@dataclass(frozen=True)
class Trials:
    """The mover's results, a row for each move and a column for each sampled deal."""

    chances: Floats
    stakes: Floats

    @property
    def worths(self) -> Floats:
        return utility(self.chances, self.stakes)


def after_each(worlds: Ints, moves: Ints) -> Ints:
    rows = np.tile(worlds, (len(moves), 1))
    step_all(rows, np.arange(len(rows)), np.repeat(moves, len(worlds)))
    return rows


class LookAhead:
    """Tries moves for one choice. It remembers each seat's answers, and counts its work."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self.work = 0.0
        self._answers: dict[bytes, int] = {}

    def try_moves(self, worlds: Ints, moves: Ints, depths: Mapping[int, float]) -> Trials:
        """Each seat plays on, and the critic judges after each of so many more choices.

        Each seat in a sampled deal still chooses from its own knowledge alone. An early judgement
        is steadier and a late one sees more, so `depths` weighs several.
        """
        rows = after_each(worlds, moves)
        games, judgements = play_forced(rows, np.arange(len(rows)))[0], []
        for made in range(max(depths) + 1):
            if made and len(games):
                step_all(rows, games, self._next_moves(rows[games]))
                games = play_forced(rows, games)[0]
            if made in depths:
                judgements.append(np.multiply(appraise(self.network, rows), depths[made]))
                self.work += len(games)
        self.work += len(worlds) * WORK_A_DEAL
        chances, stakes = np.sum(judgements, axis=0).reshape(2, len(moves), len(worlds))
        stakes /= 2.0 ** worlds[0, BOMBS] * stake_units(worlds)
        return Trials(1 - chances, -stakes) if worlds[0, TURN] else Trials(chances, stakes)

    def _next_moves(self, rows: Ints) -> Ints:
        """The move in each game. It is worked out once for games that look alike to the mover."""
        own_hands = rows[np.arange(len(rows)), HAND + rows[:, TURN]]
        known = np.column_stack([own_hands, rows[:, PLAYED:]])
        # An open hand needs no place in the key, as it is the same in every sampled deal.
        keys = known.view(f"V{known.strides[0]}").ravel().tolist()  # each row as bytes
        new = {key: game for game, key in enumerate(keys) if key not in self._answers}
        if new:
            batch = next_batch(rows, np.array(list(new.values())))
            answers, close_calls = quick_moves(self.network, batch)
            self.work += close_calls + len(batch.moves) * WORK_A_MOVE + WORK_A_BATCH
            self._answers.update(zip(new, answers.tolist(), strict=True))
        return np.array([self._answers[key] for key in keys])


def quick_moves(network: Network, batch: MoveBatch) -> tuple[Ints, int]:
    """The mimic chooses, and leaves its close calls to the policy. Also counts those."""
    logits = network.mimic_logits(batch.seat_features, batch.move_features, batch.counts)
    best = best_of_each(logits, batch.counts)
    close = logits > logits[best].repeat(batch.counts) - CLOSE_CALL
    rivals = np.add.reduceat(close, batch.starts)
    if (unsure := rivals > 1).any():
        options = np.flatnonzero(close & unsure.repeat(batch.counts))
        seats = network.tower("seat", batch.seat_features[unsure])
        logits = network.move_logits(seats, batch.move_features[options], rivals[unsure])
        best[unsure] = options[best_of_each(logits, rivals[unsure])]
    return batch.moves[best], int(unsure.sum())


def appraise(network: Network, rows: Ints) -> tuple[Floats, Floats]:
    """The landlord's chance and expected stake in each game. Forced moves are made in place."""
    games = play_forced(rows, np.arange(len(rows)))[0]
    won, doublings = outcomes(rows)
    chances = won.astype(np.float32)
    stakes = ((2 * won - 1) << doublings).astype(np.float32)
    logits, estimates = network.appraise(encode_tables(rows, games))
    chances[games] = sigmoid(logits)
    stakes[games] = estimates * stake_units(rows[games]) * 2.0 ** rows[games, BOMBS]
    return chances, stakes


def is_ending(row: Ints) -> bool:
    return cards_in_play(row) <= (OPEN_ENDGAME_CARDS if sees_all(row) else ENDGAME_CARDS)


def exact_wins(worlds: Ints, moves: Ints, effort: int = FULL_EFFORT) -> Ints | None:
    """Whether each move wins each deal under perfect play. None if that is too much work."""
    if not is_ending(worlds[0]):
        return None
    distinct, copies = np.unique(worlds, axis=0, return_inverse=True)
    winners = solve(after_each(distinct, moves), ENDGAME_NODES * effort // FULL_EFFORT)
    if winners[-1] == UNSOLVED:
        return None
    wins: Ints = 1 - winners if worlds[0, TURN] else winners
    return wins.reshape(len(moves), len(distinct))[:, copies.ravel()]
