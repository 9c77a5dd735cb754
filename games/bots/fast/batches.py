"""Many games at once: gather those that face a choice, encode them, and make their moves."""

from typing import NamedTuple

import numpy as np

from .casual import casual_move
from .features import (
    MOVE_FEATURES,
    SEAT_FEATURES,
    TABLE_FEATURES,
    WORLD_FEATURES,
    encode_seat,
    encode_table,
    encode_world,
)
from .jit import Bytes, Floats, Ints, jit
from .moves import MOST_MOVES, legal_moves
from .rows import CASUAL, HAND, NOBODY, TOP, TURN, WINNER, step


class MoveBatch(NamedTuple):
    """The moves open in several games, laid end to end."""

    games: Ints  # indices of rows
    counts: Ints  # how many moves each has
    moves: Ints
    seat_features: Bytes
    move_features: Bytes

    @property
    def starts(self) -> Ints:
        return np.cumsum(self.counts) - self.counts


@jit
def play_forced(rows: Ints, games: Ints) -> tuple[Ints, Ints, Ints]:
    """Plays on until each game ends or the policy has a choice. Returns those, with their moves."""
    open_games, counts = np.empty_like(games), np.empty_like(games)
    moves = np.empty(len(games) * MOST_MOVES, np.int64)
    found = total = 0
    for game in games:
        row = rows[game]
        while row[WINNER] == NOBODY:
            options = legal_moves(row[HAND + row[TURN]], row[TOP], moves[total:])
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
def encode_batch(rows: Ints, games: Ints, counts: Ints, moves: Ints) -> tuple[Bytes, Bytes]:
    seats = np.zeros((len(games), SEAT_FEATURES), np.uint8)
    options = np.zeros((len(moves), MOVE_FEATURES), np.uint8)
    start = 0
    for index, game in enumerate(games):
        end = start + counts[index]
        encode_seat(rows[game], moves[start:end], seats[index], options[start:end])
        start = end
    return seats, options


@jit
def encode_tables(rows: Ints, games: Ints) -> Bytes:
    tables = np.zeros((len(games), TABLE_FEATURES), np.uint8)
    for index, game in enumerate(games):
        encode_table(rows[game], tables[index])
    return tables


@jit
def encode_worlds(rows: Ints) -> Bytes:
    worlds = np.zeros((len(rows), WORLD_FEATURES), np.uint8)
    for index, row in enumerate(rows):
        encode_world(row, worlds[index])
    return worlds


def next_batch(rows: Ints, games: Ints) -> MoveBatch:
    games, counts, moves = play_forced(rows, games)
    return MoveBatch(games, counts, moves, *encode_batch(rows, games, counts, moves))


@jit
def best_of_each(scores: Floats, counts: Ints) -> Ints:
    """For each game's stretch of `scores`, the index in `scores` of its highest."""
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
