import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.bots.endgames.protocol import answer
from games.engine.cards import DECK, ranks_of
from games.engine.fields import Fields
from games.engine.typed_hands import Problem, UnreadableHandError, read_hand

READINGS = {
    "3 3 10 j, q，Ｋ、a 2": "33TJQKA2",
    "１０t9小王　大王": "9TTBR",
    "890JQ 王炸": "89TJQBR",
    "Big Joker ♠3 b": "3BR",
    "3small joker": "3B",
    "对9一对J 对 A": "99JJAA",
    "四Q": "QQQQ",
    "四 Q": "4Q",
    "两张A 4个6 单7": "66667AA",
    "三10": "TTT",
    "八九十JQ": "89TJQ",
    "十JQKA": "TJQKA",
    "对四K": "44K",
    "对四三个六": "44666",
    "红桃四K": "4K",
    "勾圈尖 老K": "JQKA",
    "9到K": "9TJQK",
    "六至十": "6789T",
    "A ~ 10": "TJQKA",
    "8 to q": "89TJQ",
    "44到66": "445566",
    "对4到6": "445566",
    "对4到对6": "445566",
    "888带对4": "44888",
    "JJJ+5|6": "56JJJ",
    "5-7-9": "579",
    "8-9": "89",
    "999-4": "4999",
    "方块5 梅花 K ♥️A 2♣": "5KA2",
    "Ah 10c 2d": "TA2",
    "4d 5d": "45",
    "A2DX": "A2BR",
    "2 D": "2R",
    "D2": "2R",
    "两个王 小": "BBR",
    "大小22": "22BR",
    "(5K)。": "5K",
}


@pytest.mark.parametrize("text", READINGS)
def test_a_hand_is_read_as_people_write_it(text):
    assert read_hand(text) == READINGS[text]


@pytest.mark.parametrize(
    ("text", "meanings"),
    [
        ("KK 9-Q", "9Q or 9TJQ"),
        ("9 \u2013 Q", "9Q or 9TJQ"),
        ("44-66", "4466 or 445566"),
        ("44到6", "4456 or 445566"),
        ("3 KD", r"K \(a diamond\) or KR"),
        ("3 王", "small joker.*big joker"),
        ("joker", "small joker.*big joker"),
        ("小二", "2 or 2B"),
    ],
)
def test_both_meanings_are_named_where_there_are_two(text, meanings):
    with pytest.raises(UnreadableHandError, match=meanings):
        read_hand(text)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("1 2", Problem.NO_ONE),
        ("3 Z", Problem.NOT_A_CARD),
        ("S3 D4", Problem.NOT_A_CARD),
        ("K一对 3", Problem.CARD_MISSING),
        ("3到", Problem.CARD_MISSING),
        ("3 " * 101, Problem.TOO_LONG),
    ],
)
def test_what_is_no_hand_is_refused_with_the_cause(text, problem):
    with pytest.raises(UnreadableHandError) as refusal:
        read_hand(text)
    assert refusal.value.problem is problem


@given(st.lists(st.sampled_from(DECK), unique=True, min_size=1, max_size=20))
def test_the_notations_of_records_and_protocols_read_as_themselves(cards):
    assert read_hand("".join(card[0] for card in cards)) == ranks_of(cards)
    assert read_hand(" ".join(["3s", *cards])) == "3" + ranks_of(cards)


@given(st.lists(st.text("三十两对个到-D X小王黑桃10K3", max_size=8), min_size=50, max_size=50))
def test_any_text_gives_ranks_or_a_refusal(texts):
    for text in texts:
        try:
            hand = read_hand(text)
        except UnreadableHandError:
            continue
        assert hand == ranks_of(hand)


def test_solve_reads_typed_hands():
    assert answer(Fields({"hands": ["三Q", "对A"]})) == answer(Fields({"hands": ["QQQ", "AA"]}))


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("8-10", "“8-10” could mean “8 10” or “8 9 10”"),
        ("2d", "“2D” could mean a diamond, or “2 big joker”"),
        ("对", "A card is missing beside “对”"),
        ("3到K 3到K", "This hand has 22 cards"),
    ],
)
def test_the_form_words_each_refusal(client, db, text, told):
    hands = {"sides": "two", "mine": text, "next": "4"}
    page = client.get("/puzzles/own/", hands, headers={"Accept-Language": "en"})
    assert re.search(f"My hand: {told}", page.text)
