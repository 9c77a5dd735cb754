from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.bots.bot import Level
from games.bots.hints import hints
from games.bots.levels import load_bot
from games.bots.planner import groups, plays_needed, ranked_options
from games.engine.cards import ranks_of
from games.engine.plays import PASS
from games.engine.state import Phase
from games.engine.view import View
from tests.support.deals import deal_of, played, random_game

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


def test_after_the_advice_come_whole_plays_splits_bombs_the_rocket_and_what_breaks_a_bomb():
    advice, *others = hinted("468", "5579KQQQQBR", "468", leader=0, trick=["3"])
    in_order = ["7", "9", "K", "5", "QQQQ", "BR", "Q", "B", "R"]
    assert others == [ranks for ranks in in_order if ranks != advice]


def test_a_pass_is_advised_on_a_partners_winning_play_and_the_cheapest_answer_follows():
    assert hinted("4479", "5", "368A2", leader=1, trick=["K"]) == ["", "A", "2"]


def test_the_rocket_is_not_advised_on_the_first_trick():
    state = played(deal_of("2", "33456889TTJQKKABR"), 3, "2")
    assert hints(View.of(state, 1).position)[0].ranks != "BR"


def cheapest(*hands, **turn):
    return [option.play.ranks for option in ranked_options(ending(*hands, **turn))]


def test_the_kicker_is_the_least_useful_card():
    assert cheapest("468", "449TTT2", "678", leader=0, trick=["3555"]) == ["9TTT"]


@pytest.mark.parametrize(
    ("hand", "first"), [("5789TJ", "789TJ"), ("355999JJJQK", "3999"), ("457TT222", "4")]
)
def test_a_lead_sheds_low_cards_with_its_longest_cheap_play(hand, first):
    assert cheapest(hand, "468", "468", leader=0)[0] == first


@pytest.mark.parametrize(("hand", "first"), [("35599K", "55"), ("358K", "K")])
def test_a_low_single_is_not_first_against_one_card(hand, first):
    assert cheapest(hand, "7", "468", leader=0)[0] == first


@given(st.integers(0, 10**9).map(random_game))
def test_hints_are_legal_and_distinct_and_begin_with_the_regulars_choice(states):
    for state in [state for state in states if state.phase is Phase.PLAYING][::4]:
        position = View.of(state, state.turn).position
        found, legal = hints(position), set(state.legal_plays())
        assert found[0] is load_bot(Level.REGULAR).choose(position, Random())
        assert len(set(found)) == len(found)
        assert set(found) <= legal
        assert PASS not in found[1:]
        assert bool(set(found) - {PASS}) == bool(legal - {PASS})
