import json
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine.cards import DECK, SEATS, arranged, ranks_of
from games.engine.errors import IllegalMoveError, Reason
from games.engine.fields import Fields
from games.engine.judging import judge
from games.engine.moves import Bid, Lay, Leave
from games.engine.plays import PASS
from games.engine.records import replay_record, write_record
from games.engine.scoring import cost_of_leaving, settle
from games.engine.state import Phase
from games.engine.view import View
from tests.support.deals import ONE_PLAY, deal_of, played, random_game, with_hidden_cards_reshuffled

games = st.builds(random_game, st.integers(0, 10**9), doubling=st.booleans(), clumped=st.booleans())


@given(games)
def test_the_54_cards_are_conserved(states):
    for state in states:
        piles = [*state.hands, *(turn.cards for turn in state.turns)]
        piles += [state.deal.bottom] * (state.landlord is None)
        assert sorted(card for pile in piles for card in pile) == sorted(DECK)


@given(games)
def test_scores_sum_to_zero_and_favour_the_side_that_went_out(states):
    scores = settle(states[-1]).scores
    assert sum(scores) == 0
    assert scores[states[-1].turns[-1].seat] > 0


@given(games)
def test_every_generated_play_is_read_back_as_itself(states):
    for state in states:
        assert all(judge(play.ranks, state.to_beat) is play for play in state.legal_plays())


@given(games)
def test_a_seat_must_pass_just_when_it_has_no_other_play(states):
    for state in states:
        assert state.must_pass == (state.legal_plays() == [PASS])


@given(games)
def test_a_record_replays_to_the_same_state(states):
    assert replay_record(Fields.from_json(json.dumps(write_record(states[-1])))) == states[-1]


@given(games, st.sampled_from(SEATS))
def test_a_view_does_not_depend_on_hidden_cards(states, seat):
    assert with_hidden_cards_reshuffled(states[0], seat, Random(0)).hands != states[0].hands
    for state in states[:-1:3]:
        other = with_hidden_cards_reshuffled(state, seat, Random(0))
        assert View.of(other, seat) == View.of(state, seat)


@given(games)
def test_suits_are_drawn_by_lot_after_the_shown_bottom_cards(states):
    state = next(state for state in states if state.landlord is not None)
    rng = Random(0)
    for seat in SEATS:
        view = View.of(state, seat)
        for rank in set(ranks_of(view.hand)):
            held = {card for card in view.hand if card[0] == rank}
            drawn = {card for _ in range(60) for card in view.cards_for(rank, rng)}
            assert drawn == (held & set(view.bottom) or held)


def test_a_hand_is_held_high_to_low_and_by_suit():
    cards = ["3s", "Td", "B", "Tc", "2d", "Th", "R", "Ts"]
    assert arranged(cards) == ("R", "B", "2d", "Ts", "Th", "Tc", "Td", "3s")


@pytest.mark.parametrize(
    ("seat", "cards", "reason"),
    [(0, [0, 0], Reason.REPEATED_CARD), (0, [-1], Reason.NOT_HELD), (1, [-1], Reason.OUT_OF_TURN)],
)
def test_cards_must_be_held_once_each_and_played_in_turn(seat, cards, reason):
    state = played(ONE_PLAY, 3)
    known = state.hands[0] + state.hands[1]
    with pytest.raises(IllegalMoveError) as refused:
        state.apply(seat, Lay(tuple(known[index] for index in cards)))
    assert refused.value.reason is reason


def test_moves_belong_to_their_phase():
    with pytest.raises(IllegalMoveError, match="not over"):
        played(ONE_PLAY).apply(0, Lay())
    with pytest.raises(IllegalMoveError, match="bidding is over"):
        played(ONE_PLAY, 3).apply(0, Bid(0))


def test_a_spring_doubles():
    assert settle(played(ONE_PLAY, 2, 0, 0, "33344455566677789TJQ")).scores == (80, -40, -40)


def test_a_landlord_who_plays_once_and_loses_pays_double_and_both_peasants_win():
    deal = deal_of("34567", "", "3456789TJQKA789TJ")
    state = played(deal, 1, 0, 0, "34567", "", "789TJ", "", "", "3456789TJQKA")
    assert (settle(state).multiplier, settle(state).scores) == (2, (-40, 20, 20))


def test_bombs_and_the_rocket_double_and_a_four_with_kickers_does_not():
    deal = deal_of("333344", "5555", "BR")
    assert played(deal, 3, "333344").multiplier == 3
    assert played(deal, 3, "333344", "5555", "BR").multiplier == 12


def test_leaving_loses_for_the_side_at_the_present_multiplier_with_no_spring():
    state = played(deal_of("3333"), 3, "3333")
    assert settle(state.apply(2, Leave())).scores == (120, -60, -60)
    assert [cost_of_leaving(state, seat) for seat in SEATS] == [120, 60, 60]


def test_leaving_during_the_bidding_is_no_game():
    state = played(ONE_PLAY, 2)
    left = state.apply(0, Leave())
    assert (left.phase, settle(left), cost_of_leaving(state, 0)) == (Phase.ABANDONED, None, 0)


def test_unplayed_bottom_cards_are_known_to_be_the_landlords():
    state = played(deal_of("5", bottom="55K"), 3, "5")
    assert View.of(state, 1).position.known_bottom == "5K"


def test_the_counter_counts_a_joker_in_the_hidden_bottom_as_unseen():
    unseen = View.of(played(deal_of("R", bottom="B")), 0).unseen
    assert (len(unseen), unseen.count("B"), unseen.count("R")) == (37, 1, 0)
