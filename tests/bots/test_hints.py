import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.bots.hints import hints
from games.bots.planner import groups, plays_needed
from games.engine.cards import ranks_of
from games.engine.plays import PASS
from games.engine.state import Phase
from games.engine.view import View
from tests.support.deals import random_game

from .positions import ending


def hinted(*hands, **turn):
    return [play.ranks for play in hints(ending(*hands, **turn))]


@pytest.mark.parametrize(
    ("hand", "plays"),
    [("34567789TJ", 2), ("33344456", 1), ("3456777789", 7), ("334455667", 2), ("BR3", 2)],
)
def test_a_hand_is_split_into_few_plays(hand, plays):
    hand = ranks_of(hand)
    assert ranks_of("".join(groups(hand))) == hand
    assert plays_needed(hand) == plays


def test_whole_plays_come_first_then_splits_then_bombs_then_the_rocket():
    found = hinted("468", "5579KQQQQBR", "468", leader=0, trick=["3"])
    assert found == ["7", "9", "K", "5", "Q", "B", "R", "QQQQ", "BR"]


def test_a_play_that_empties_the_hand_comes_first():
    assert hinted("468", "9999", "468", leader=0, trick=["3"])[0] == "9999"


def test_the_kicker_is_the_least_useful_card():
    assert hinted("468", "449TTT2", "678", leader=0, trick=["3555"]) == ["9TTT"]


@pytest.mark.parametrize(
    ("hand", "first"), [("5789TJ", "789TJ"), ("355999JJJQK", "3999"), ("457TT222", "4")]
)
def test_a_lead_sheds_low_cards_with_its_longest_cheap_play(hand, first):
    assert hinted(hand, "468", "468", leader=0)[0] == first


@pytest.mark.parametrize(("hand", "first"), [("35599K", "55"), ("358K", "K")])
def test_a_low_single_is_not_first_against_one_card(hand, first):
    assert hinted(hand, "7", "468", leader=0)[0] == first


@given(st.integers(0, 10**9).map(random_game))
def test_hints_are_legal_distinct_and_there_whenever_a_play_is(states):
    for state in [state for state in states if state.phase is Phase.PLAYING][::4]:
        found, legal = hints(View.of(state, state.turn).position), set(state.legal_plays()) - {PASS}
        assert len(set(found)) == len(found)
        assert set(found) <= legal
        assert bool(found) == bool(legal)
