"""Play many games at once: gather those that face a choice, encode them, and make their moves."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .casual import casual_move
from .features import MOVE_FEATURES, SEAT_FEATURES, encode_seat
from .jit import Bytes, Floats, Ints, jit
from .moves import MOST_MOVES
from .rows import CASUAL, NOBODY, TURN, WINNER, moves_now, step


class MoveBatch(NamedTuple):
    """A batch holds the legal moves of several games, laid end to end."""

    games: Ints  # indices of rows
    counts: Ints  # how many moves each has
    moves: Ints

    @property
    def starts(self) -> Ints:
        return np.cumsum(self.counts) - self.counts

    def encode(self, rows: Ints) -> tuple[Bytes, Bytes, Ints]:
        """Return a policy's inputs: the features of the seats and of the moves, and the counts."""
        return *_encode_batch(rows, *self), self.counts


@jit
def play_forced(rows: Ints, games: Ints) -> tuple[Ints, Ints, Ints]:
    """Make forced and casual moves. Return the games that then face a choice, and their moves."""
    open_games, counts = np.empty_like(games), np.empty_like(games)
    moves = np.empty(len(games) * MOST_MOVES, np.int64)
    found = total = 0
    for game in games:
        row = rows[game]
        while row[WINNER] == NOBODY:
            options = moves_now(row, moves[total:])
            if options == 1:
                step(row, moves[total])
            elif row[CASUAL + row[TURN]]:
                step(row, casual_move(row, moves[total : total + options]))
            else:
                open_games[found], counts[found] = game, options
                found += 1
                total += options
                break
    return open_games[:found], counts[:found], moves[:total].copy()


@jit
def _encode_batch(rows: Ints, games: Ints, counts: Ints, moves: Ints) -> tuple[Bytes, Bytes]:
    seats = np.zeros((len(games), SEAT_FEATURES), np.uint8)
    options = np.zeros((len(moves), MOVE_FEATURES), np.uint8)
    start = 0
    for index, game in enumerate(games):
        end = start + counts[index]
        encode_seat(rows[game], moves[start:end], seats[index], options[start:end])
        start = end
    return seats, options


def next_batch(rows: Ints, games: Ints) -> MoveBatch:
    return MoveBatch(*play_forced(rows, games))


@jit
def best_of_each(scores: Floats, counts: Ints) -> Ints:
    """Return the index in `scores` of the highest in each game's stretch of them."""
    best = np.empty_like(counts)
    start = 0
    for index, length in enumerate(counts):
        best[index] = start + np.argmax(scores[start : start + length])
        start += length
    return best


@jit
def step_all(rows: Ints, games: Ints, moves: Ints) -> None:
    for index, game in enumerate(games):
        step(rows[game], moves[index])


def roll_out(rows: Ints, policy: Callable[[Ints, MoveBatch], Ints], depth: int) -> Ints:
    """Play each game on, in place, for up to `depth` choices. Return the games that made them all.

    The policy is given the rows and a batch, and returns a move for each game of the batch.
    """
    games = np.arange(len(rows))
    for _ in range(depth):
        batch = next_batch(rows, games)
        if not len(games := batch.games):
            break
        step_all(rows, games, policy(rows, batch))
    return games
