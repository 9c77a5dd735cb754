"""The inputs that the house rules call for: factors, an open hand, and bombs by the handful."""

import numpy as np

from .hands import DECK, ROCKET, at_least, bomb_count, holds, size, tally
from .jit import Bytes, Ints, jit
from .moves import CARDS, FAMILY, HEIGHT, PASS, SIZE, can_follow, is_bomb
from .rows import BID, BOTTOM, CLUMPED, FACTOR, HAND, TOP, TURN, sees_all
from .vectors import BID_CODES, put_cards, put_choice, put_flag, put_level, put_outlook

DOUBLE_FEATURES = 192


@jit
def _put_rules(out: Bytes, at: int, row: Ints, first: int) -> int:
    at = put_flag(out, at, row[CLUMPED] > 0)
    for offset in range(3):
        factor = row[FACTOR + (first + offset) % 3]
        at = put_choice(out, at, factor // 2 if factor else -1, 3)
    return at


@jit
def _bombs_over(hand: int, move: int) -> int:
    """How many of a hand's bombs beat a move."""
    if CARDS[move] == ROCKET:
        return 0
    fours = at_least(hand, 4)
    if is_bomb(move):
        fours >>= 4 * (HEIGHT[FAMILY[move]] + 1)
    return tally(fours) + holds(hand, ROCKET)


@jit
def _best_bomb(hand: int) -> int:
    """A number that is greater for the hand with the higher bomb, and 0 for one with none."""
    return ROCKET if holds(hand, ROCKET) else at_least(hand, 4)


@jit
def put_seat_rules(out: Bytes, at: int, row: Ints, threats: int) -> None:
    me, top = row[TURN], row[TOP]
    at = _put_rules(out, at, row, me)
    at = put_level(out, at, bomb_count(row[HAND + me]), 4)
    at = put_level(out, at, bomb_count(threats), 8)
    if sees_all(row):
        landlord, partner = row[HAND], row[HAND + 3 - me]
        at = put_cards(out, at, landlord)
        at = put_outlook(out, at, landlord, row[HAND + me], partner)[0]
        at = put_outlook(out, at, partner, landlord, 0)[0]
        for hand in (landlord, partner):
            at = put_flag(out, at, top != PASS and can_follow(hand, top))


@jit
def put_move_rules(out: Bytes, at: int, row: Ints, move: int, threats: int) -> None:
    hand = row[HAND + row[TURN]]
    bombs_left = bomb_count(hand - CARDS[move])
    at = put_level(out, at, bombs_left, 4)
    at = put_flag(out, at, bombs_left + is_bomb(move) < bomb_count(hand))
    at = put_level(out, at, _bombs_over(threats, move) if is_bomb(move) else 0, 5)
    if sees_all(row):
        length = SIZE[FAMILY[move]]
        for other in (row[HAND], row[HAND + 3 - row[TURN]]):
            follows = size(other) >= length and can_follow(other, move)
            at = put_flag(out, at, follows)
            at = put_flag(out, at, follows and size(other) == length)
            at = put_flag(out, at, _bombs_over(other, move) > 0)


@jit
def put_table_rules(out: Bytes, at: int, row: Ints) -> None:
    at = _put_rules(out, at, row, 0)
    for player in range(3):
        hand = row[HAND + player]
        rival, other = row[HAND + (player + 1) % 3], row[HAND + (player + 2) % 3]
        at = put_level(out, at, bomb_count(hand), 5)
        at = put_flag(out, at, _best_bomb(hand) > _best_bomb(rival))
        at = put_flag(out, at, _best_bomb(hand) > _best_bomb(other))


@jit
def put_bid_rules(out: Bytes, at: int, hand: int, clumped: int, doubling: int) -> None:
    at = put_flag(out, at, clumped > 0)
    at = put_flag(out, at, doubling > 0)
    put_level(out, at, bomb_count(hand), 4)


@jit
def encode_doubles(rows: Ints, player: int) -> Bytes:
    """What one player knows in each game as it chooses its factor."""
    vectors = np.zeros((len(rows), DOUBLE_FEATURES), np.uint8)
    for index, row in enumerate(rows):
        out, hand = vectors[index], row[HAND + player]
        at = _put_rules(out, 0, row, 0)
        at = put_choice(out, at, player, 3)
        at = put_cards(out, at, hand)
        at = put_cards(out, at, row[BOTTOM])
        at = put_outlook(out, at, hand, DECK - hand, 0)[0]
        at = put_level(out, at, bomb_count(hand), 4)
        for code in row[BID : BID + 3]:
            at = put_choice(out, at, code, BID_CODES)
    return vectors
