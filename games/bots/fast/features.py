"""The networks' inputs: the one encoder behind both training and play.

Each `_put` function writes at an offset into a zeroed vector and returns the next offset.
"""

from .hands import DECK, at_least, beatable, bomb_count, count, size, survey, tally
from .jit import Floats, Ints, jit
from .moves import CARDS, FAMILY, HEIGHT, KIND, PASS, SIZE, can_follow
from .rows import (
    CASUAL,
    DECLINED,
    HAND,
    HELD_BACK,
    LANDLORD_PLAYS,
    PLAYED,
    RECENT,
    RECENT_MOVES,
    SAID,
    SKIPPED,
    TOP,
    TOP_BY,
    TURN,
    known_bottom,
    peasants_silent,
)

SEAT_FEATURES, MOVE_FEATURES, WORLD_FEATURES = 672, 176, 256
TABLE_FEATURES, BID_FEATURES = 352, 128
SAYINGS = 12  # see `sayings`


@jit
def _put_choice(out: Floats, at: int, value: int, choices: int) -> int:
    if value >= 0:
        out[at + min(value, choices - 1)] = 1
    return at + choices


@jit
def _put_level(out: Floats, at: int, value: int, levels: int) -> int:
    for level in range(min(value, levels)):
        out[at + level] = 1
    return at + levels


@jit
def _put_flag(out: Floats, at: int, flag: bool) -> int:
    out[at] = flag
    return at + 1


@jit
def _put_cards(out: Floats, at: int, cards: int) -> int:
    for rank in range(15):
        at = _put_level(out, at, count(cards, rank), 4 if rank < 13 else 1)
    return at


@jit
def _put_outlook(out: Floats, at: int, hand: int, rival: int, other: int) -> tuple[int, int, int]:
    """How near a hand is to going out, and what it controls. Also returns its survey."""
    plays, weak = survey(hand, rival, other, 0)
    topped = beatable(rival, other, 1)
    at = _put_level(out, at, plays, 10)
    at = _put_level(out, at, weak, 7)
    at = _put_level(out, at, size(hand & ~(topped * 15)), 4)
    at = _put_level(out, at, tally(at_least(hand, 2) & ~beatable(rival, other, 2)), 2)
    at = _put_level(out, at, tally((at_least(hand, 1) - at_least(hand, 2)) & topped), 5)
    return _put_level(out, at, bomb_count(hand), 2), plays, weak


@jit
def _put_trick(out: Floats, at: int, row: Ints) -> int:
    family = FAMILY[row[TOP]]
    at = _put_choice(out, at, KIND[family], 15)
    at = _put_level(out, at, HEIGHT[family] + 1, 15)
    at = _put_choice(out, at, row[TURN], 3)
    at = _put_choice(out, at, row[TOP_BY] if row[TOP] != PASS else -1, 3)
    at = _put_flag(out, at, peasants_silent(row))
    return _put_flag(out, at, row[LANDLORD_PLAYS] <= 1)


@jit
def encode_seat(row: Ints, moves: Ints, out: Floats, out_moves: Floats) -> None:
    """What the player to move may know, and each of its moves. Never the hidden columns."""
    me = row[TURN]
    after, before = (me + 1) % 3, (me + 2) % 3
    hand, unseen = row[HAND + me], row[HAND + after] + row[HAND + before]
    at = _put_trick(out, 0, row)
    at = _put_cards(out, at, hand)
    at = _put_cards(out, at, unseen)
    at = _put_cards(out, at, known_bottom(row))
    at, plays, weak = _put_outlook(out, at, hand, unseen, 0)
    at = _put_level(out, at, bomb_count(unseen), 2)
    at = _put_choice(out, at, row[SAID + me], SAYINGS)
    for player in (after, before):
        at = _put_cards(out, at, row[PLAYED + player])
        at = _put_level(out, at, size(row[HAND + player]), 20)
        at = _put_choice(out, at, row[SAID + player], SAYINGS)
        at = _put_level(out, at, 15 - row[DECLINED + 2 * player], 15)
        at = _put_level(out, at, 15 - row[DECLINED + 2 * player + 1], 15)
    for move in row[RECENT : RECENT + RECENT_MOVES]:
        if move >= 0:
            out[at + KIND[FAMILY[move]]] = 1
            for rank in range(15):
                out[at + 15 + rank] = count(CARDS[move], rank) / 2
        at += 30
    for player in (after, before):
        for rank in range(15):
            at = _put_flag(out, at, count(row[SKIPPED + player], rank) > 0)
        at = _put_choice(out, at, row[HELD_BACK + player], 4)
        at = _put_level(out, at, tally(row[SKIPPED + player] & at_least(unseen, 1)) // 2, 4)

    left_after, left_before = size(row[HAND + after]), size(row[HAND + before])
    longest_rival = max(left_after, left_before) if me == 0 else size(row[HAND])
    for index, move in enumerate(moves):
        family, rest, vector = FAMILY[move], hand - CARDS[move], out_moves[index]
        at = _put_cards(vector, 0, CARDS[move])
        at = _put_cards(vector, at, rest)
        at = _put_choice(vector, at, KIND[family], 15)
        at, rest_plays, rest_weak = _put_outlook(vector, at, rest, unseen, 0)
        at = _put_choice(vector, at, max(rest_plays - plays + 1, 0), 4)
        at = _put_choice(vector, at, max(rest_weak - weak + 1, 0), 4)
        if move == PASS:
            continue
        stands = SIZE[family] > longest_rival or not can_follow(unseen, move)
        at = _put_flag(vector, at, stands)
        at = _put_flag(vector, at, stands and rest_weak <= 1)
        for left in (left_after, left_before):
            at = _put_flag(vector, at, SIZE[family] == left)
            at = _put_flag(vector, at, SIZE[family] > left)
        higher = unseen >> 4 * (HEIGHT[family] + 1)
        at = _put_level(vector, at, tally(at_least(higher, min(SIZE[family], 3))), 5)
        vector[at], vector[at + 1] = HEIGHT[family] / 8, SIZE[family] / 8


@jit
def encode_world(row: Ints, out: Floats) -> None:
    """The other two hands of a sampled deal, and how well each fits what its player has done."""
    at = 0
    for age in range(2):
        player = (row[TURN] + 2 - age) % 3
        hand, played = row[HAND + player], row[PLAYED + player]
        unseen = row[HAND] + row[HAND + 1] + row[HAND + 2] - hand
        at = _put_cards(out, at, hand)
        at, plays, _ = _put_outlook(out, at, hand, unseen, 0)
        at = _put_level(out, at, survey(hand + played, 0, 0, 0)[0], 11)
        for rank in range(13):
            at = _put_flag(out, at, count(hand, rank) > 0 and count(played, rank) > 0)
        at = _put_fit(out, at, hand, plays, row[RECENT + age : RECENT + RECENT_MOVES])
        at = _put_fit(out, at, hand, plays, row[RECENT + age + 3 : RECENT + RECENT_MOVES])
    for offset in (1, 2):
        player = (row[TURN] + offset) % 3
        withheld = tally(row[SKIPPED + player] & at_least(row[HAND + player], 1))
        _put_choice(out, at + 4 * row[CASUAL + player], withheld, 4)
        at += 8


@jit
def _put_fit(out: Floats, at: int, hand: int, plays: int, moves: Ints) -> int:
    """How much nearer to going out the first of `moves` brought a hand, or what it passed up."""
    if moves[0] > PASS:
        _put_choice(out, at, max(survey(hand + CARDS[moves[0]], 0, 0, 0)[0] - plays + 1, 0), 4)
    elif moves[0] == PASS:
        for age in range(1, min(len(moves), 3)):
            if moves[age] > PASS:
                out[at + 3 + age] = can_follow(hand, moves[age])
                break
    return at + 6


@jit
def encode_table(row: Ints, out: Floats) -> None:
    """All three hands, for the critic. In play it is only ever shown sampled deals."""
    at = _put_trick(out, 0, row)
    top = row[TOP]
    for player in range(3):
        hand = row[HAND + player]
        rival, other = (row[HAND + 1], row[HAND + 2]) if player == 0 else (row[HAND], 0)
        at = _put_cards(out, at, hand)
        at = _put_outlook(out, at, hand, rival, other)[0]
        at = _put_level(out, at, size(hand), 16)
        follows = top != PASS and size(hand) >= SIZE[FAMILY[top]] and can_follow(hand, top)
        at = _put_flag(out, at, follows)
        at = _put_flag(out, at, follows and size(hand) == SIZE[FAMILY[top]])
    for player in range(3):
        at = _put_flag(out, at, row[CASUAL + player] > 0)


@jit
def encode_bids(hands: Ints, said: Ints, robbing: Ints, out: Floats) -> None:
    """Hands to bid on. `said` starts with the bidder's own column."""
    for index, hand in enumerate(hands):
        vector = out[index]
        at = _put_cards(vector, 0, hand)
        at = _put_outlook(vector, at, hand, DECK - hand, 0)[0]
        at = _put_choice(vector, at, robbing[index], 2)
        for saying in said[index]:
            at = _put_choice(vector, at, saying, SAYINGS)
