"""Every level, and the first hint, cashes a certain win and takes a free bomb on the way."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.bots.bot import Level
from games.bots.certainty import winning_play, wins_for_certain
from games.bots.hints import hints
from games.bots.levels import load_bot
from games.engine.cards import without
from games.engine.moves import Lay
from games.engine.plays import PASS, PLAYS, Kind, legal_plays
from games.engine.state import Phase
from games.engine.view import View
from tests.support.deals import random_game

from .positions import ending


@pytest.fixture(params=[*Level, "the first hint"])
def choose(request):
    if request.param == "the first hint":
        return lambda position: hints(position)[0]
    return lambda position: load_bot(request.param).choose(position, Random(1))


@pytest.mark.parametrize(
    ("position", "right"),
    [
        (ending("88A", "3599", "46TTK", leader=0), "A"),
        (ending("44KKKK", "3599", "46TTA", leader=0), "KKKK"),
        (ending("358K", "9BR", "46TT", leader=0, trick=["J"]), "BR"),
        (ending("558A2", "3469KKKK", "7", leader=1), "KKKK"),
        (ending("558A2", "3469", "7", leader=1), "3"),
        (ending("558A2", "3469KKKK", "7", leader=2, trick=["Q", ""]), "KKKK"),
        (ending("33347", "55556666", "77889", leader=1), "5555"),
    ],
)
def test_the_win_that_scores_most_is_taken(choose, position, right):
    assert choose(position).ranks == right


def test_a_bottom_card_that_the_landlord_must_hold_leaves_no_room_for_a_pair(choose):
    position = ending("4K", "388", "6KQQ", leader=1)
    assert not wins_for_certain(position, PLAYS["88"])
    shown = "4" * (position.played_by(0).count("4") + 1)
    assert choose(replace(position, bottom=shown)).ranks == "88"


@pytest.mark.parametrize("hand", ["3TJQKA22", "44AA22BR", "3456722R"])
def test_a_hand_with_one_beatable_play_is_cashed(choose, hand):
    position = ending(hand, "5689", "5689", leader=0)
    while (play := choose(position)).ranks != position.hand:
        if play.kind is not Kind.ROCKET and "BR" in position.hand:
            assert wins_for_certain(position, play)  # the rocket will take the lead back
        else:
            assert legal_plays("55668899", play) == [PASS] or len(play.ranks) > 4
        rest = without(position.hand, play.ranks)
        position = replace(position, hand=rest, plays=(*position.plays, play, PASS, PASS))


@pytest.mark.parametrize(
    ("hand", "after", "before"), [("37AAAA", "4689T", "44JQK2"), ("44448A", "5567", "899TQ2")]
)
def test_a_bomb_is_kept_to_take_back_the_lead(choose, hand, after, before):
    play = choose(ending(hand, after, before, leader=0))
    assert play.kind is Kind.SINGLE
    assert hand.count(play.ranks) == 1


@pytest.mark.parametrize(
    "hands",
    [
        ("37AAAA", "K", "44JQ2"),
        ("37AAAA", "5555", "44JQK2"),
        ("37AAAA", "468BR", "44JQK2"),
        ("33AAAA", "468BR", "44JQK2"),
    ],
)
def test_no_certain_win_is_risked_for_a_bomb(choose, hands):
    position = ending(*hands, leader=0)
    assert choose(position).ranks == position.hand


@cache
def wins_against_everything(state, seat):
    """The seat cashes its win, its partner only goes out or passes, and rivals try everything."""
    if (turn := state.turn) is None:
        return (state.card_play.winner == state.landlord) == (seat == state.landlord)
    view, plays = View.of(state, turn), state.legal_plays()
    if turn == seat:
        if (play := winning_play(view.position)) is None:
            return False
        plays = [play]
    elif state.landlord not in (turn, seat):
        plays = [play for play in plays if len(play.ranks) == len(view.hand)] or plays[:1]
    moves = (Lay(view.cards_for(play.ranks, Random(0))) for play in plays)
    return all(wins_against_everything(state.apply(turn, move), seat) for move in moves)


@given(st.integers(0, 10**9), st.booleans())
def test_a_win_called_certain_survives_every_defence(seed, clumped):
    for state in random_game(seed, clumped=clumped, doubling=True):
        if state.phase is Phase.PLAYING and winning_play(View.of(state, state.turn).position):
            assert wins_against_everything(state, state.turn)
