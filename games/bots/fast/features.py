"""Encode games as the networks' inputs, for both training and play.

A new version of the features only adds networks, or inputs at the end, so older weights still fit.
The inputs of the plain game see only natural cards, and wilds have inputs of their own.
Each `_put` function writes into a zeroed vector from offset `at`, and most return the next offset.
"""

import numpy as np

from .hands import (
    DECK,
    NO_WILD,
    ROCKET,
    at_least,
    beatable,
    bomb_count,
    count,
    estimate_plays,
    holds,
    natural,
    plays_with_wilds,
    popcount,
    size,
    soft_bombs,
)
from .jit import Bytes, Ints, jit
from .moves import (
    HEIGHT,
    KIND,
    PASS,
    SIZE,
    SOFT_BOMB,
    WILD_BOMB,
    best_bomb,
    bomb_power,
    can_follow,
    family_of,
    grade_of,
    is_bomb,
    natural_height,
    reading_of,
    spent_by,
    wilds_in,
)
from .rows import (
    BID,
    BOTTOM,
    CASUAL,
    CLUMPED,
    DECLINED,
    FACTOR,
    HAND,
    HELD_BACK,
    LANDLORD_PLAYS,
    PLAYED,
    RECENT,
    RECENT_MOVES,
    SKIPPED,
    TOP,
    TOP_BY,
    TURN,
    WILD,
    known_bottom,
    peasants_silent,
    sees_all,
)

FEATURES_VERSION = 4
SEAT_FEATURES, MOVE_FEATURES, DEAL_FEATURES = 880, 216, 272
TABLE_FEATURES, BID_FEATURES, DOUBLE_FEATURES = 432, 136, 224
# Where the inputs of version 1 end, and those of doubling and clumped deals begin.
PLAIN_SEAT, PLAIN_MOVE, PLAIN_TABLE, PLAIN_BID = 672, 176, 352, 128
# Where the inputs of version 3 end, and those of the wilds begin.
WILD_SEAT, WILD_MOVE, WILD_DEAL, WILD_TABLE, WILD_DOUBLE = 816, 192, 256, 384, 192
ONE = 8  # an input is a byte, which counts in eighths
BID_CODES = 12  # the kinds of bid that a seat may have made


@jit
def _put_one_hot(out: Bytes, at: int, value: int, choices: int) -> int:
    if value >= 0:
        out[at + min(value, choices - 1)] = ONE
    return at + choices


@jit
def _put_unary(out: Bytes, at: int, value: int, levels: int) -> int:
    for level in range(min(value, levels)):
        out[at + level] = ONE
    return at + levels


@jit
def _put_flag(out: Bytes, at: int, flag: bool) -> int:
    out[at] = ONE * flag
    return at + 1


@jit
def _put_cards(out: Bytes, at: int, cards: int) -> int:
    for rank in range(13):
        for level in range(4):  # always all four, as a branch here would cost more
            out[at + 4 * rank + level] = ONE * (count(cards, rank) > level)
    out[at + 52], out[at + 53] = ONE * count(cards, 13), ONE * count(cards, 14)
    return at + 54


@jit
def _put_strength(out: Bytes, at: int, hand: int, rival: int, other: int) -> tuple[int, int, int]:
    """Write how near a hand is to going out, and what it controls. Return `estimate_plays` too."""
    plays, weak = estimate_plays(hand, rival, other, 0)
    topped = beatable(rival, other, 1)
    top_cards = hand & ~(topped * 15)
    top_pairs = at_least(hand, 2) & ~beatable(rival, other, 2)
    weak_singles = (at_least(hand, 1) - at_least(hand, 2)) & topped
    at = _put_unary(out, at, plays, 10)
    at = _put_unary(out, at, weak, 7)
    at = _put_unary(out, at, size(top_cards), 4)
    at = _put_unary(out, at, popcount(top_pairs), 2)
    at = _put_unary(out, at, popcount(weak_singles), 5)
    return _put_unary(out, at, bomb_count(hand), 2), plays, weak


@jit
def _put_trick(out: Bytes, at: int, row: Ints) -> int:
    family = family_of(row[TOP])
    at = _put_one_hot(out, at, KIND[family], 15)
    at = _put_unary(out, at, HEIGHT[family] + 1, 15)
    at = _put_one_hot(out, at, row[TURN], 3)
    at = _put_one_hot(out, at, row[TOP_BY] if row[TOP] != PASS else -1, 3)
    at = _put_flag(out, at, peasants_silent(row))
    return _put_flag(out, at, row[LANDLORD_PLAYS] <= 1)


@jit
def encode_seat(row: Ints, moves: Ints, out: Bytes, out_moves: Bytes) -> None:
    """Write what the player to move may know, and each of its moves, but never a hidden card."""
    me = row[TURN]
    after, before = (me + 1) % 3, (me + 2) % 3
    wild, others = row[WILD], row[HAND + after] + row[HAND + before]
    rivals = row[HAND] if sees_all(row) else others
    hand = natural(row[HAND + me], wild)
    unseen, threats = natural(others, wild), natural(rivals, wild)
    at = _put_trick(out, 0, row)
    at = _put_cards(out, at, hand)
    at = _put_cards(out, at, unseen)
    at = _put_cards(out, at, natural(known_bottom(row), wild))
    at, plays, weak = _put_strength(out, at, hand, threats, 0)
    at = _put_unary(out, at, bomb_count(threats), 2)
    at = _put_one_hot(out, at, row[BID + me], BID_CODES)
    for player in (after, before):
        at = _put_cards(out, at, natural(row[PLAYED + player], wild))
        at = _put_unary(out, at, size(row[HAND + player]), 20)
        at = _put_one_hot(out, at, row[BID + player], BID_CODES)
        at = _put_unary(out, at, 15 - row[DECLINED + 2 * player], 15)
        at = _put_unary(out, at, 15 - row[DECLINED + 2 * player + 1], 15)
    for move in row[RECENT : RECENT + RECENT_MOVES]:
        if move >= 0:
            out[at + KIND[family_of(move)]] = ONE
            for rank in range(15):
                out[at + 15 + rank] = count(reading_of(move), rank) * ONE // 2
        at += 30
    for player in (after, before):
        for rank in range(15):
            at = _put_flag(out, at, count(row[SKIPPED + player], rank) > 0)
        at = _put_one_hot(out, at, row[HELD_BACK + player], 4)
        skipped_and_unseen = row[SKIPPED + player] & at_least(unseen, 1)
        at = _put_unary(out, at, popcount(skipped_and_unseen) // 2, 4)
    _put_seat_rules(out, PLAIN_SEAT, row, threats)
    if wild != NO_WILD:
        _put_seat_wilds(out, WILD_SEAT, row, rivals, plays)

    left_after, left_before = size(row[HAND + after]), size(row[HAND + before])
    longest_rival = max(left_after, left_before) if me == 0 else size(row[HAND])
    for index, move in enumerate(moves):
        family, vector = family_of(move), out_moves[index]
        rest = hand - natural(spent_by(move), wild)
        at = _put_cards(vector, 0, reading_of(move))
        at = _put_cards(vector, at, rest)
        at = _put_one_hot(vector, at, KIND[family], 15)
        at, rest_plays, rest_weak = _put_strength(vector, at, rest, threats, 0)
        at = _put_one_hot(vector, at, max(rest_plays - plays + 1, 0), 4)
        at = _put_one_hot(vector, at, max(rest_weak - weak + 1, 0), 4)
        if wild != NO_WILD:
            _put_move_wilds(vector, WILD_MOVE, row, move, rivals, rest_plays)
        if move == PASS:
            continue
        _put_move_rules(vector, PLAIN_MOVE, row, move, threats)
        stands = SIZE[family] > longest_rival or not can_follow(rivals, move, wild)
        at = _put_flag(vector, at, stands)
        at = _put_flag(vector, at, stands and rest_weak <= 1)
        for left in (left_after, left_before):
            at = _put_flag(vector, at, SIZE[family] == left)
            at = _put_flag(vector, at, SIZE[family] > left)
        higher = threats >> 4 * (HEIGHT[family] + 1)
        at = _put_unary(vector, at, popcount(at_least(higher, min(SIZE[family], 3))), 5)
        vector[at], vector[at + 1] = HEIGHT[family] * ONE // 8, SIZE[family] * ONE // 8


@jit
def encode_determinizations(rows: Ints) -> Bytes:
    """Return the other two hands of each deal, and how well each fits what its player has done."""
    vectors = np.zeros((len(rows), DEAL_FEATURES), np.uint8)
    for index, row in enumerate(rows):
        out, at, wild = vectors[index], 0, row[WILD]
        for age in range(2):
            player = (row[TURN] + 2 - age) % 3
            held = row[HAND + player]
            hand, played = natural(held, wild), natural(row[PLAYED + player], wild)
            unseen = natural(row[HAND] + row[HAND + 1] + row[HAND + 2], wild) - hand
            if count(held, wild):
                _put_unary(out, WILD_DEAL + 8 * age, count(held, wild), 4)
                _put_unary(out, WILD_DEAL + 8 * age + 4, soft_bombs(held, wild)[0], 4)
            at = _put_cards(out, at, hand)
            at, plays, _ = _put_strength(out, at, hand, unseen, 0)
            at = _put_unary(out, at, estimate_plays(hand + played, 0, 0, 0)[0], 11)
            for rank in range(13):
                at = _put_flag(out, at, count(hand, rank) > 0 and count(played, rank) > 0)
            at = _put_fit(out, at, hand, wild, plays, row[RECENT + age : RECENT + RECENT_MOVES])
            at = _put_fit(out, at, hand, wild, plays, row[RECENT + age + 3 : RECENT + RECENT_MOVES])
        for offset in (1, 2):
            player = (row[TURN] + offset) % 3
            withheld = popcount(row[SKIPPED + player] & at_least(row[HAND + player], 1))
            _put_one_hot(out, at + 4 * row[CASUAL + player], withheld, 4)
            at += 8
    return vectors


@jit
def _put_fit(out: Bytes, at: int, hand: int, wild: int, plays: int, moves: Ints) -> int:
    """Write how much nearer to going out `moves[0]` brought a hand, or what it passed up."""
    if moves[0] > PASS:
        plays_before = estimate_plays(hand + natural(spent_by(moves[0]), wild), 0, 0, 0)[0]
        _put_one_hot(out, at, max(plays_before - plays + 1, 0), 4)
    elif moves[0] == PASS:
        for age in range(1, min(len(moves), 3)):
            if moves[age] > PASS:
                _put_flag(out, at + 3 + age, can_follow(hand, moves[age], wild))
                break
    return at + 6


@jit
def encode_tables(rows: Ints, games: Ints) -> Bytes:
    """Return all three hands of each game, for the critic. In play they are determinizations."""
    vectors = np.zeros((len(games), TABLE_FEATURES), np.uint8)
    for index, game in enumerate(games):
        row, out = rows[game], vectors[index]
        at = _put_trick(out, 0, row)
        top, wild = row[TOP], row[WILD]
        for player in range(3):
            hand = row[HAND + player]
            rival, other = (row[HAND + 1], row[HAND + 2]) if player == 0 else (row[HAND], 0)
            naturals, rival, other = natural(hand, wild), natural(rival, wild), natural(other, wild)
            at = _put_cards(out, at, naturals)
            at, plays, _ = _put_strength(out, at, naturals, rival, other)
            if wild != NO_WILD:
                _put_wilds(out, WILD_TABLE + 14 * player, hand, wild, plays)
            at = _put_unary(out, at, size(hand), 16)
            follows = (
                top != PASS and size(hand) >= SIZE[family_of(top)] and can_follow(hand, top, wild)
            )
            at = _put_flag(out, at, follows)
            at = _put_flag(out, at, follows and size(hand) == SIZE[family_of(top)])
        for player in range(3):
            at = _put_flag(out, at, row[CASUAL + player] > 0)
        _put_table_rules(out, PLAIN_TABLE, row)
        if wild != NO_WILD:
            at = _put_grade(out, WILD_TABLE + 3 * 14, top)
            out[at], out[at + 1] = ONE, wild
    return vectors


@jit
def encode_bids(hands: Ints, codes: Ints, rules: Ints, out: Bytes) -> None:
    """Write each hand that is to bid. A row of `codes` starts with the bidder's own.

    The columns of `rules` say whether the mode is 抢地主, the deal clumped, doubling allowed, and
    a rank going to be wild.
    """
    for index, hand in enumerate(hands):
        vector = out[index]
        robbing, clumped, doubling, has_wilds = rules[index]
        at = _put_cards(vector, 0, hand)
        at = _put_strength(vector, at, hand, DECK - hand, 0)[0]
        at = _put_one_hot(vector, at, robbing, 2)
        for code in codes[index]:
            at = _put_one_hot(vector, at, code, BID_CODES)
        at = _put_flag(vector, PLAIN_BID, clumped > 0)
        at = _put_flag(vector, at, doubling > 0)
        at = _put_unary(vector, at, bomb_count(hand), 4)
        _put_flag(vector, at, has_wilds > 0)


@jit
def _put_rules(out: Bytes, at: int, row: Ints, first: int) -> int:
    at = _put_flag(out, at, row[CLUMPED] > 0)
    for offset in range(3):
        factor = row[FACTOR + (first + offset) % 3]
        at = _put_one_hot(out, at, factor // 2 if factor else -1, 3)
    return at


@jit
def _bombs_over(hand: int, move: int) -> int:
    """Return how many of a hand's natural bombs beat a move."""
    if reading_of(move) == ROCKET:
        return 0
    fours = at_least(hand, 4)
    if is_bomb(move):
        fours >>= 4 * (natural_height(move) + 1)
    return popcount(fours) + holds(hand, ROCKET)


@jit
def _put_seat_rules(out: Bytes, at: int, row: Ints, threats: int) -> None:
    me, top, wild = row[TURN], row[TOP], row[WILD]
    own = natural(row[HAND + me], wild)
    at = _put_rules(out, at, row, me)
    at = _put_unary(out, at, bomb_count(own), 4)
    at = _put_unary(out, at, bomb_count(threats), 8)
    if sees_all(row):
        landlord, partner = natural(row[HAND], wild), natural(row[HAND + 3 - me], wild)
        at = _put_cards(out, at, landlord)
        at = _put_strength(out, at, landlord, own, partner)[0]
        at = _put_strength(out, at, partner, landlord, 0)[0]
        for hand in (row[HAND], row[HAND + 3 - me]):
            at = _put_flag(out, at, top != PASS and can_follow(hand, top, wild))


@jit
def _put_move_rules(out: Bytes, at: int, row: Ints, move: int, threats: int) -> None:
    wild = row[WILD]
    hand = natural(row[HAND + row[TURN]], wild)
    bombs_left = bomb_count(hand - natural(spent_by(move), wild))
    at = _put_unary(out, at, bombs_left, 4)
    at = _put_flag(out, at, bombs_left + is_bomb(move) < bomb_count(hand))
    at = _put_unary(out, at, _bombs_over(threats, move) if is_bomb(move) else 0, 5)
    if sees_all(row):
        length = SIZE[family_of(move)]
        for other in (row[HAND], row[HAND + 3 - row[TURN]]):
            follows = size(other) >= length and can_follow(other, move, wild)
            at = _put_flag(out, at, follows)
            at = _put_flag(out, at, follows and size(other) == length)
            at = _put_flag(out, at, best_bomb(other, wild) > bomb_power(move))


@jit
def _put_table_rules(out: Bytes, at: int, row: Ints) -> None:
    at = _put_rules(out, at, row, 0)
    wild = row[WILD]
    for player in range(3):
        at = _put_unary(out, at, bomb_count(natural(row[HAND + player], wild)), 5)
        for offset in (1, 2):
            at = _put_flag(out, at, _outbombs(row, player, (player + offset) % 3))


@jit
def _outbombs(row: Ints, player: int, other: int) -> bool:
    """Return whether a player has the higher bomb."""
    return best_bomb(row[HAND + player], row[WILD]) > best_bomb(row[HAND + other], row[WILD])


@jit
def _put_wilds(out: Bytes, at: int, hand: int, wild: int, plays: int) -> int:
    """Write 14 inputs on what a hand's wilds can do. Its natural cards need `plays`."""
    fewer, wilds = plays, count(hand, wild)
    if wilds:
        fewer = plays_with_wilds(natural(hand, wild), wilds, plays)
        bombs, height = soft_bombs(hand, wild)
        _put_unary(out, at, wilds, 4)
        _put_unary(out, at + 4, bombs, 3)
        _put_unary(out, at + 7, (plays - fewer + 1) // 2, 2)
        out[at + 9] = height + 1
    return _put_unary(out, at + 10, 5 - fewer, 4)


@jit
def _put_grade(out: Bytes, at: int, move: int) -> int:
    at = _put_flag(out, at, grade_of(move) == SOFT_BOMB)
    return _put_flag(out, at, grade_of(move) == WILD_BOMB)


@jit
def _put_seat_wilds(out: Bytes, at: int, row: Ints, rivals: int, plays: int) -> None:
    me, wild = row[TURN], row[WILD]
    after, before = (me + 1) % 3, (me + 2) % 3
    at = _put_flag(out, at, True)
    at = _put_one_hot(out, at, wild, 13)
    at = _put_grade(out, at, row[TOP])
    at = _put_wilds(out, at, row[HAND + me], wild, plays)
    unseen = row[HAND + after] + row[HAND + before]
    for cards in (unseen, rivals, known_bottom(row), row[PLAYED + after], row[PLAYED + before]):
        at = _put_unary(out, at, count(cards, wild), 4)
    at = _put_unary(out, at, soft_bombs(rivals, wild)[0], 3)
    at = _put_flag(out, at, best_bomb(row[HAND + me], wild) > best_bomb(rivals, wild))
    for move in row[RECENT : RECENT + RECENT_MOVES]:
        at = _put_unary(out, at, wilds_in(max(move, PASS)), 2)


@jit
def _put_move_wilds(out: Bytes, at: int, row: Ints, move: int, rivals: int, plays: int) -> None:
    wild, hand = row[WILD], row[HAND + row[TURN]]
    rest = hand - spent_by(move)
    at = _put_unary(out, at, wilds_in(move), 4)
    at = _put_grade(out, at, move)
    at = _put_wilds(out, at, rest, wild, plays)
    at = _put_flag(out, at, soft_bombs(rest, wild)[0] + is_bomb(move) < soft_bombs(hand, wild)[0])
    at = _put_flag(out, at, best_bomb(rivals, wild) > bomb_power(move))
    at = _put_flag(out, at, best_bomb(rest, wild) > best_bomb(rivals, wild))
    _put_flag(out, at, can_follow(natural(rivals, wild), move, wild))


@jit
def encode_doubles(rows: Ints, player: int) -> Bytes:
    """Return what one player knows in each game as it chooses its factor."""
    vectors = np.zeros((len(rows), DOUBLE_FEATURES), np.uint8)
    for index, row in enumerate(rows):
        out, wild = vectors[index], row[WILD]
        hand = natural(row[HAND + player], wild)
        at = _put_rules(out, 0, row, 0)
        at = _put_one_hot(out, at, player, 3)
        at = _put_cards(out, at, hand)
        at = _put_cards(out, at, natural(row[BOTTOM], wild))
        at, plays, _ = _put_strength(out, at, hand, natural(DECK, wild) - hand, 0)
        at = _put_unary(out, at, bomb_count(hand), 4)
        for code in row[BID : BID + 3]:
            at = _put_one_hot(out, at, code, BID_CODES)
        if wild != NO_WILD:
            at = _put_one_hot(out, WILD_DOUBLE, wild, 13)
            at = _put_wilds(out, at, row[HAND + player], wild, plays)
            at = _put_unary(out, at, count(row[BOTTOM], wild), 3)
            _put_flag(out, at, True)
    return vectors
