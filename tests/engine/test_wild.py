"""癞子: readings, the order of bombs, the secret of the wild rank, and records."""

import pickle
from collections import Counter
from hashlib import sha256
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine.cards import DECK, SUITED_RANKS, parse_cards, ranks_of, without
from games.engine.dealing import Shuffle
from games.engine.errors import IllegalMoveError, MalformedError, Reason
from games.engine.fields import Fields
from games.engine.judging import as_read, judge, parse_play, playable_readings, readings
from games.engine.moves import Bid, Lay
from games.engine.plays import PASS, legal_plays
from games.engine.records import replay_record, verify_record, write_record
from games.engine.rules import Rules
from games.engine.scoring import settle
from games.engine.state import State
from games.engine.view import View
from tests.support.deals import deal_of, played, random_game

WILD = "5"
BOMBS = ["3335=3333", "5559=9999", "5522=2222", "3333", "2222", "5555", "BR"]  # from low to high


@pytest.mark.parametrize(
    ("ranks", "expected"),
    [
        ("555", ["555"]),
        ("5K", ["KK"]),
        ("5R", []),
        ("3" + "5" * 19, []),
        ("55BR", []),
        ("5JJJ", ["JJJJ", "5JJJ"]),
        ("589TJ", ["89TJQ", "789TJ"]),
        ("5JKA2", []),
        ("5KKAA2", []),
        ("5589TJ", ["89TJQK", "789TJQ", "6789TJ"]),
        ("558899", ["8899TT", "778899", "888999", "889999", "888899"]),
    ],
)
def test_cards_have_these_readings_with_bombs_and_the_highest_first(ranks, expected):
    assert [play.ranks for play in readings(ranks, WILD)] == expected


def test_each_bomb_beats_exactly_those_below_it():
    bombs = [parse_play(notation, WILD) for notation in BOMBS]
    for (high, one), (low, other) in product(enumerate(bombs), repeat=2):
        assert one.beats(other) == (high > low)
    assert all(bomb.beats(parse_play("22", WILD)) for bomb in bombs)
    assert [pickle.loads(pickle.dumps(bomb)) for bomb in bombs] == bombs
    assert [bomb.notation for bomb in bombs] == BOMBS


@pytest.mark.parametrize(
    ("ranks", "reading", "wild", "reason"),
    [
        ("5K", "", WILD, Reason.NEEDS_READING),
        ("5R", "", WILD, Reason.NO_SUCH_PLAY),
        ("345", "", WILD, Reason.NO_SUCH_PLAY),  # not "too short", as if the 5 were natural
        ("5K", "AA", WILD, Reason.WRONG_READING),
        ("5K", "KKK", WILD, Reason.WRONG_READING),
        ("5K", "QK", WILD, Reason.WRONG_READING),
        ("5R", "BR", WILD, Reason.WRONG_READING),
        ("55", "22", WILD, Reason.WRONG_READING),
        ("", "5", WILD, Reason.WRONG_READING),
        ("5K", "KK", "", Reason.WRONG_READING),
    ],
)
def test_a_wrong_reading_is_refused_with_its_reason(ranks, reading, wild, reason):
    with pytest.raises(IllegalMoveError) as refused:
        judge(ranks, None, wild, reading)
    assert refused.value.reason is reason


def test_only_readings_that_beat_the_play_are_offered_and_the_nearest_miss_is_explained():
    offered = playable_readings("589TJ", parse_play("789TJ"), WILD)
    assert [play.notation for play in offered] == ["589TJ=89TJQ"]
    with pytest.raises(IllegalMoveError, match="not high enough"):
        playable_readings("558899", parse_play("KKKAAA"), WILD)


def test_a_played_wild_lies_where_its_rank_would():
    laid = as_read(parse_cards("Js Jh 5c 4d"), parse_play("45JJ=4JJJ", WILD), WILD)
    assert laid == [("Js", "J"), ("Jh", "J"), ("5c", "J"), ("4d", "4")]


@given(st.permutations(DECK), st.integers(0, 4), st.integers(1, 8), st.data())
def test_the_legal_plays_hold_every_reading_of_every_part_of_a_hand(deck, wilds, size, data):
    ranks = data.draw(st.sampled_from(["34679", "6789TJ", "QKA2BR"]))
    hand = ranks_of([card for card in deck if card[0] in ranks][:size] + [WILD] * wilds)
    to_beat = data.draw(st.sampled_from(["", "4", "44", "3444", "33444", "34567", *BOMBS]))
    to_beat = parse_play(to_beat, WILD) if to_beat else None
    parts = [""]
    for rank, count in Counter(hand).items():
        parts = [part + rank * taken for part in parts for taken in range(count + 1)]
    possible = {
        (play.kind, play.body)
        for part in parts
        for play in readings(part, WILD)
        if to_beat is None or play.beats(to_beat)
    }
    listed = [play for play in legal_plays(hand, to_beat, WILD) if play is not PASS]
    assert {(play.kind, play.body) for play in listed} == possible
    for play in listed:
        assert not without(play.spent, hand)
        assert judge(play.spent, to_beat, WILD, play.ranks) == play


def test_the_wild_rank_comes_from_the_shuffle_and_is_shown_with_the_bottom():
    rules = Rules(doubling=True, wild=True)
    state = State.start(Shuffle("server", ("client",)).deal(rules), rules)
    wild = SUITED_RANKS[int(sha256(b"server:client:0:wild").hexdigest(), 16) % 13]
    assert [View.of(state, seat).wild for seat in (0, 1, 2, None)] == [""] * 4
    assert "wild" not in write_record(state)
    state = state.apply(state.turn, Bid(3))
    assert View.of(state, None).wild == View.of(state, state.turn).position.wild == wild


def test_a_soft_bomb_doubles_the_stake_and_is_recorded_with_its_reading():
    state = played(deal_of("5999", wild=WILD), 3, "5999=9999")
    record = write_record(state)
    assert (state.multiplier, record["format"], record["wild"]) == (6, 3, WILD)
    assert Lay.parse(record["plays"][0]).reading == "9999"


@given(st.integers(0, 10**9), st.booleans(), st.booleans())
def test_a_record_gives_its_game_back(seed, doubling, clumped):
    end = random_game(seed, wild=True, doubling=doubling, clumped=clumped)[-1]
    record = Fields(write_record(end))
    assert replay_record(record) == end
    assert verify_record(record)["scores"] == list(settle(end).scores)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "must be format 3"),
        ({"wild": "B"}, "wild rank must be"),
        ({"wild": "34"}, "wild rank must be"),
        ({"wild": None}, '"wild" is missing'),
        ({"rules": []}, "needs the rule"),
        ({"plays": ["3s="]}, "reading must follow"),
    ],
)
def test_a_record_with_a_fault_in_its_wilds_is_refused(change, message):
    with pytest.raises(MalformedError, match=message):
        verify_record(Fields(write_record(random_game(0, wild=True)[-1]) | change))
