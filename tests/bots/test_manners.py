"""What every level does, because a person would be cross with a partner who didn't."""

from random import Random

import pytest

from games.bots.bot import Level, as_move
from games.bots.levels import load_bot
from games.engine.bidding import Mode
from games.engine.moves import Bid
from games.engine.plays import Kind
from games.engine.view import View
from tests.support.deals import deal_of, played, random_game, with_hidden_cards_reshuffled

from .positions import ending

every_level = pytest.mark.parametrize("level", Level)


def choice(level, position):
    return load_bot(level).choose(position, Random(1))


@every_level
@pytest.mark.parametrize(
    "position",
    [
        ending("4479", "5", "368A2", leader=1, trick=["K"]),
        ending("459J", "66", "378KK", leader=1, trick=["QQ"]),
        ending("3458", "4669JB", "7", leader=2, trick=["2", ""]),
    ],
)
def test_a_partners_winning_play_stands(level, position):
    assert choice(level, position).ranks == ""


@every_level
@pytest.mark.parametrize(
    "position",
    [
        ending("KKA2", "3668899", "Q", leader=1),
        ending("6TT2", "447JJJK", "9", leader=1),
        ending("TTQ", "33567899K", "J", leader=1),
    ],
)
def test_a_partner_with_one_card_is_fed(level, position):
    assert choice(level, position).ranks == position.hand[0]


@every_level
def test_a_landlord_with_one_card_is_not_handed_a_single(level):
    assert choice(level, ending("Q", "4568", "35577", leader=2)).kind is Kind.PAIR


@every_level
def test_a_landlord_with_one_card_is_blocked_from_the_top(level):
    assert choice(level, ending("Q", "568", "4479A", leader=1, trick=["3"])).ranks == "A"


@every_level
def test_a_hand_that_can_go_out_wins(level):
    position = ending("3459", "JJJ4", "678", leader=0, trick=["5TTT"])
    assert choice(level, position).ranks == "4JJJ"


@every_level
def test_no_choice_depends_on_hidden_cards(level):
    house_games = (random_game(seed, doubling=True, clumped=seed % 2 == 1) for seed in range(6))
    house_states = [state for game in house_games for state in game[2:12]]
    assert any(View.of(state, 0).open_hand for state in house_states)
    for state in random_game(7)[:-1:2] + random_game(8)[:-1:3] + house_states:
        other = with_hidden_cards_reshuffled(state, state.turn, Random(0))
        first, second = (choice(level, View.of(s, s.turn).position) for s in (state, other))
        assert first == second
        state.apply(state.turn, as_move(first, View.of(state, state.turn)))


@every_level
@pytest.mark.parametrize(("mode", "top"), [("points", 3), ("rob", 1)])
def test_a_great_hand_bids_and_a_poor_one_does_not(level, mode, top):
    great, poor = deal_of("789TJQKAAA2222BR3"), deal_of("334457788899JJQQK")
    bids = [choice(level, View.of(played(d, mode=Mode(mode)), 0).position) for d in (great, poor)]
    assert bids == [Bid(top), Bid(0)]


def test_the_novice_neither_breaks_nor_wastes_a_bomb():
    state = played(deal_of("3K", "33446688TTJQQAAAA"), 3, "K")
    assert choice(Level.NOVICE, View.of(state, 1).position).ranks == ""


def test_the_novice_bombs_a_landlord_who_is_about_to_go_out():
    position = ending("4", "3569999", "578", leader=0, trick=["2"])
    assert choice(Level.NOVICE, position).ranks == "9999"


def test_the_novice_lets_no_middling_single_through_to_the_landlord():
    position = ending("344TQAA2", "469J", "3555667789TJQK", leader=1, trick=["8"])
    assert choice(Level.NOVICE, position).ranks == "K"


def test_the_novice_leads_no_lone_low_card_at_a_landlord_who_is_closing_in():
    position = ending("477QKA2", "349J2", "345566889TTJQKA", leader=2)
    assert len(choice(Level.NOVICE, position).ranks) > 1
