"""The networks' inputs: the one encoder behind both training and play.

A new version of the features only adds networks, or inputs at the end, so older weights still fit.
"""

from .hands import DECK, at_least, bomb_count, count, size, survey, tally
from .house import put_bid_rules, put_move_rules, put_seat_rules, put_table_rules
from .jit import Bytes, Ints, jit
from .moves import CARDS, FAMILY, HEIGHT, KIND, PASS, SIZE, can_follow
from .rows import (
    BID,
    CASUAL,
    DECLINED,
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
    known_bottom,
    peasants_silent,
    sees_all,
)
from .vectors import BID_CODES, ONE, put_cards, put_choice, put_flag, put_level, put_outlook

FEATURES_VERSION = 3
SEAT_FEATURES, MOVE_FEATURES, WORLD_FEATURES = 816, 192, 256
TABLE_FEATURES, BID_FEATURES = 384, 136
# Where the inputs of version 1 end, and those of the house rules begin.
PLAIN_SEAT, PLAIN_MOVE, PLAIN_TABLE, PLAIN_BID = 672, 176, 352, 128


@jit
def _put_trick(out: Bytes, at: int, row: Ints) -> int:
    family = FAMILY[row[TOP]]
    at = put_choice(out, at, KIND[family], 15)
    at = put_level(out, at, HEIGHT[family] + 1, 15)
    at = put_choice(out, at, row[TURN], 3)
    at = put_choice(out, at, row[TOP_BY] if row[TOP] != PASS else -1, 3)
    at = put_flag(out, at, peasants_silent(row))
    return put_flag(out, at, row[LANDLORD_PLAYS] <= 1)


@jit
def encode_seat(row: Ints, moves: Ints, out: Bytes, out_moves: Bytes) -> None:
    """What the player to move may know, and each of its moves. Never a hidden card."""
    me = row[TURN]
    after, before = (me + 1) % 3, (me + 2) % 3
    hand, unseen = row[HAND + me], row[HAND + after] + row[HAND + before]
    threats = row[HAND] if sees_all(row) else unseen
    at = _put_trick(out, 0, row)
    at = put_cards(out, at, hand)
    at = put_cards(out, at, unseen)
    at = put_cards(out, at, known_bottom(row))
    at, plays, weak = put_outlook(out, at, hand, threats, 0)
    at = put_level(out, at, bomb_count(threats), 2)
    at = put_choice(out, at, row[BID + me], BID_CODES)
    for player in (after, before):
        at = put_cards(out, at, row[PLAYED + player])
        at = put_level(out, at, size(row[HAND + player]), 20)
        at = put_choice(out, at, row[BID + player], BID_CODES)
        at = put_level(out, at, 15 - row[DECLINED + 2 * player], 15)
        at = put_level(out, at, 15 - row[DECLINED + 2 * player + 1], 15)
    for move in row[RECENT : RECENT + RECENT_MOVES]:
        if move >= 0:
            out[at + KIND[FAMILY[move]]] = ONE
            for rank in range(15):
                out[at + 15 + rank] = count(CARDS[move], rank) * ONE // 2
        at += 30
    for player in (after, before):
        for rank in range(15):
            at = put_flag(out, at, count(row[SKIPPED + player], rank) > 0)
        at = put_choice(out, at, row[HELD_BACK + player], 4)
        skipped_and_unseen = row[SKIPPED + player] & at_least(unseen, 1)
        at = put_level(out, at, tally(skipped_and_unseen) // 2, 4)
    put_seat_rules(out, PLAIN_SEAT, row, threats)

    left_after, left_before = size(row[HAND + after]), size(row[HAND + before])
    longest_rival = max(left_after, left_before) if me == 0 else size(row[HAND])
    for index, move in enumerate(moves):
        family, rest, vector = FAMILY[move], hand - CARDS[move], out_moves[index]
        at = put_cards(vector, 0, CARDS[move])
        at = put_cards(vector, at, rest)
        at = put_choice(vector, at, KIND[family], 15)
        at, rest_plays, rest_weak = put_outlook(vector, at, rest, threats, 0)
        at = put_choice(vector, at, max(rest_plays - plays + 1, 0), 4)
        at = put_choice(vector, at, max(rest_weak - weak + 1, 0), 4)
        if move == PASS:
            continue
        put_move_rules(vector, PLAIN_MOVE, row, move, threats)
        stands = SIZE[family] > longest_rival or not can_follow(threats, move)
        at = put_flag(vector, at, stands)
        at = put_flag(vector, at, stands and rest_weak <= 1)
        for left in (left_after, left_before):
            at = put_flag(vector, at, SIZE[family] == left)
            at = put_flag(vector, at, SIZE[family] > left)
        higher = threats >> 4 * (HEIGHT[family] + 1)
        at = put_level(vector, at, tally(at_least(higher, min(SIZE[family], 3))), 5)
        vector[at], vector[at + 1] = HEIGHT[family] * ONE // 8, SIZE[family] * ONE // 8


@jit
def encode_world(row: Ints, out: Bytes) -> None:
    """The other two hands of a sampled deal, and how well each fits what its player has done."""
    at = 0
    for age in range(2):
        player = (row[TURN] + 2 - age) % 3
        hand, played = row[HAND + player], row[PLAYED + player]
        unseen = row[HAND] + row[HAND + 1] + row[HAND + 2] - hand
        at = put_cards(out, at, hand)
        at, plays, _ = put_outlook(out, at, hand, unseen, 0)
        at = put_level(out, at, survey(hand + played, 0, 0, 0)[0], 11)
        for rank in range(13):
            at = put_flag(out, at, count(hand, rank) > 0 and count(played, rank) > 0)
        at = _put_fit(out, at, hand, plays, row[RECENT + age : RECENT + RECENT_MOVES])
        at = _put_fit(out, at, hand, plays, row[RECENT + age + 3 : RECENT + RECENT_MOVES])
    for offset in (1, 2):
        player = (row[TURN] + offset) % 3
        withheld = tally(row[SKIPPED + player] & at_least(row[HAND + player], 1))
        put_choice(out, at + 4 * row[CASUAL + player], withheld, 4)
        at += 8


@jit
def _put_fit(out: Bytes, at: int, hand: int, plays: int, moves: Ints) -> int:
    """How much nearer to going out the first of `moves` brought a hand, or what it passed up."""
    if moves[0] > PASS:
        plays_before = survey(hand + CARDS[moves[0]], 0, 0, 0)[0]
        put_choice(out, at, max(plays_before - plays + 1, 0), 4)
    elif moves[0] == PASS:
        for age in range(1, min(len(moves), 3)):
            if moves[age] > PASS:
                put_flag(out, at + 3 + age, can_follow(hand, moves[age]))
                break
    return at + 6


@jit
def encode_table(row: Ints, out: Bytes) -> None:
    """All three hands, for the critic. In play it is only ever shown sampled deals."""
    at = _put_trick(out, 0, row)
    top = row[TOP]
    for player in range(3):
        hand = row[HAND + player]
        rival, other = (row[HAND + 1], row[HAND + 2]) if player == 0 else (row[HAND], 0)
        at = put_cards(out, at, hand)
        at = put_outlook(out, at, hand, rival, other)[0]
        at = put_level(out, at, size(hand), 16)
        follows = top != PASS and size(hand) >= SIZE[FAMILY[top]] and can_follow(hand, top)
        at = put_flag(out, at, follows)
        at = put_flag(out, at, follows and size(hand) == SIZE[FAMILY[top]])
    for player in range(3):
        at = put_flag(out, at, row[CASUAL + player] > 0)
    put_table_rules(out, PLAIN_TABLE, row)


@jit
def encode_bids(hands: Ints, codes: Ints, rules: Ints, out: Bytes) -> None:
    """Hands to bid on. `codes` starts with the bidder's own column.

    The columns of `rules` say whether the mode is 抢地主, the deal clumped, and doubling allowed.
    """
    for index, hand in enumerate(hands):
        vector = out[index]
        robbing, clumped, doubling = rules[index]
        at = put_cards(vector, 0, hand)
        at = put_outlook(vector, at, hand, DECK - hand, 0)[0]
        at = put_choice(vector, at, robbing, 2)
        for code in codes[index]:
            at = put_choice(vector, at, code, BID_CODES)
        put_bid_rules(vector, PLAIN_BID, hand, clumped, doubling)
