"""The bots and the coach at 癞子."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from games.bots.bot import Level, as_move
from games.bots.certainty import winning_play
from games.bots.hints import hints
from games.bots.judging.hindsight import look_back
from games.bots.judging.lines import line_after
from games.bots.judging.reasons import Why, explain
from games.bots.judging.rewinding import each_turn, position_of
from games.bots.judging.verdicts import review
from games.bots.levels import load_bot, load_master
from games.bots.protocol import answer, read_position, write_position
from games.engine.errors import MalformedError
from games.engine.fields import Fields
from games.engine.judging import parse_play
from games.engine.view import View
from tests.support.deals import deal_of, played, random_game, random_move
from tests.support.reasons import check_reason

REQUEST = {"seat": 1, "hand": "3455889TJQKAA2227", "landlord": 0, "bottom": "46K"}
REQUEST |= {"rules": ["wild"], "wild": "7", "plays": ["67=66"]}


def test_the_protocol_reads_and_lists_plays_with_their_readings():
    reply = answer(load_bot(Level.NOVICE), Fields(REQUEST | {"list": True, "hints": True}))
    assert {"88", "79=99", "7222=2222"} <= set(reply["legal"])
    assert {reply["play"], *reply["hints"]} <= set(reply["legal"])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"plays": ["67"]}, "need a reading, as in 67=66"),
        ({"plays": ["67=99"]}, "can't stand for 99"),
        ({"wild": None}, '"wild" is missing'),
        ({"rules": []}, "needs the rule"),
    ],
)
def test_a_request_with_a_fault_in_its_wilds_is_refused(change, message):
    with pytest.raises(MalformedError, match=message):
        read_position(Fields(REQUEST | change))


@pytest.mark.parametrize("level", Level)
def test_each_level_plays_whole_games_under_every_mix_of_rules(level):
    for seed in range(4):
        state = random_game(seed, wild=True, doubling=seed > 1, clumped=seed % 2 == 1)[0]
        while (seat := state.turn) is not None:
            view = View.of(state, seat)
            position = read_position(Fields(write_position(view.position)))
            assert position == replace(view.position, rules=position.rules)
            choice = load_bot(level).choose(position, Random(0), effort=50)
            state = state.apply(seat, as_move(choice, view))
            assert not state.turns or state.turns[-1].play == choice


def finish(state, choose):
    """Return each state to the end of the game, with the moves that `choose` makes."""
    states = [state]
    while (seat := state.turn) is not None:
        states.append(state := state.apply(seat, choose(state)))
    return states


def novice_move(state):
    view = View.of(state, state.turn)
    return as_move(load_bot(Level.NOVICE).choose(view.position, Random(0)), view)


def test_a_certain_win_is_won_whatever_the_others_play():
    rng, with_wilds = Random(0), 0

    def against_chance(state):
        return novice_move(state) if state.turn == state.landlord else random_move(state, rng)

    for seed in range(40):
        opening = next(one for one in random_game(seed, wild=True) if one.wild)
        for state in finish(opening, novice_move)[:-1:3]:
            position = position_of(state)
            if (first := winning_play(position)) and first.spent != position.hand:
                with_wilds += state.wild in position.hand
                assert all(
                    not finish(state, against_chance)[-1].hands[state.turn] for _ in range(3)
                )
    assert with_wilds >= 5


def test_hints_offer_natural_cards_before_they_spend_a_wild():
    position = position_of(played(deal_of("44", "357799JQKK", wild="3"), 3, "44"))
    offered = [play.notation for play in hints(position)[1:]]
    assert offered.index("KK") < offered.index("3J=JJ")


def test_every_reason_is_true_with_wilds_too():
    rng, seen = Random(0), Counter()
    for seed in range(25):
        for state, _ in each_turn(random_game(seed, wild=True, doubling=seed % 3 == 0)[-1]):
            position = position_of(state)
            if len(plays := position.legal_plays()) > 1:
                made, advice = rng.sample(plays, 2)
                check_reason(position, made, advice, reason := explain(position, made, advice))
                seen[reason.why] += 1
    assert {Why.WASTES_WILD, Why.SPLITS_SOFT_BOMB, Why.MISSES_SOFT_BOMB} < set(seen)


def test_the_coach_judges_a_play_that_spends_a_wild_needlessly():
    deal = deal_of("334567899JJQQKK22", bottom="AAA", wild="J")
    state, made = played(deal, 3), parse_play("3J=33", "J")
    assert made not in state.legal_plays()
    verdict = review(load_master(), position_of(state), made)
    assert made.notation in dict(verdict.options)
    advice = parse_play(verdict.advice, "J")
    line = line_after(load_master(), state, advice, made)
    assert line is None or line.plays[0] == verdict.advice
    ((turn, points),) = look_back(load_master(), played(deal, 3, "3J=33", "", ""), 0).points
    assert (turn, points != 0) == (0, True)
