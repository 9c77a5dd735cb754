from collections import Counter
from functools import cache
from random import Random

import pytest
from django.utils import translation

from games.bots.certainty import winning_play
from games.bots.judging.reasons import Why, explain, explain_stake
from games.bots.judging.rewinding import each_turn, position_of
from games.coach.kinds import KIND_OF
from games.coach.wording.reasons import play_reason, stake_reason
from games.engine.judging import classify
from games.engine.view import View
from tests.support.coach import SURE_WIN, THROWN_AWAY
from tests.support.deals import deal_of, played, random_game, with_hidden_cards_reshuffled
from tests.support.reasons import check_reason, plays_needed

OF_STAKES = {Why.TOO_BOLD, Why.TOO_SHY}
OF_TRIALS = {Why.READ, Why.SOLVED_WIN, Why.DOUBLES_WIN, Why.DOUBLES_LIKELY_WIN, Why.DOUBLES_LOSS}


@cache
def comparisons():
    """Any two plays of random games' positions, so far more kinds than real advice would give."""
    rng, found = Random(0), []
    for seed in range(100):
        rules = {"doubling": seed % 3 == 0, "clumped": seed % 5 == 0, "wild": seed >= 70}
        end = random_game(seed, **rules)[-1]
        for state, _ in each_turn(end):
            position = position_of(state)
            if len(plays := position.legal_plays()) > 1:
                made, advice = rng.sample(plays, 2)
                if (winner := winning_play(position)) and winner != made:
                    advice = winner
                found.append((state, made, advice, explain(position, made, advice)))
    return found


def test_every_reason_is_true_of_its_position():
    seen = Counter()
    for state, made, advice, reason in comparisons():
        check_reason(position_of(state), made, advice, reason)
        seen[reason.why] += 1
    assert set(seen) == set(Why) - OF_STAKES - OF_TRIALS
    assert set(KIND_OF) == set(Why)


def test_the_check_refuses_the_reason_with_the_plays_exchanged():
    firsts = {reason.why: (state, *rest, reason) for state, *rest, reason in comparisons()}
    for why in (Why.RUNS_OUT, Why.BREAKS_GROUP, Why.CHEAPER, Why.TAKES_LEAD, Why.WASTES_BOMB):
        state, made, advice, reason = firsts[why]
        with pytest.raises(AssertionError):
            check_reason(position_of(state), advice, made, reason)


def test_no_reason_depends_on_a_hidden_card():
    for state, made, advice, reason in comparisons()[::10]:
        other = with_hidden_cards_reshuffled(state, state.turn, Random(0))
        assert explain(position_of(other), made, advice) == reason


@pytest.mark.parametrize(("language", "stop"), [("en", "."), ("zh-hans", "。")])
def test_every_reason_is_a_sentence_or_two(language, stop):
    with translation.override(language):
        for state, made, advice, reason in comparisons():
            text = play_reason(reason, position_of(state), made, advice)
            assert text.endswith(stop)
            assert text.count(stop) <= 2
            assert not any(no_cards in text for no_cards in ("the Pass", "出不出", "用不出", "%"))


@pytest.mark.parametrize(
    ("deal", "script", "made", "advice", "sentence"),
    [
        (SURE_WIN, THROWN_AWAY, "8", "AA", "对 A 对手已经压不住，先出对 A 再走 8，必胜。"),
        (
            deal_of("34567999JJQQAA22B", bottom="TTT"),
            (3,),
            "5",
            "34567",
            "出 5 拆了顺子 3–7，之后还要 8 手，出顺子 3–7 就只剩 4 手。",
        ),
        (
            deal_of("3", "2", "B"),
            (3, "3", "2"),
            "B",
            "",
            "2 是队友出的，不必花小王去压自己人。",
        ),
    ],
)
def test_reasons_read_as_a_player_would_put_them(deal, script, made, advice, sentence):
    mistake = position_of(played(deal, *script)), classify(made), classify(advice)
    with translation.override("zh-hans"):
        assert play_reason(explain(*mistake), *mistake) == sentence


def test_a_bids_reason_names_the_strong_cards_and_the_plays_needed():
    position = View.of(played(deal_of("3456799JJJJQKA22R")), 0).position
    reason = explain_stake(position, made=0, advice=3)
    assert reason.number == plays_needed(position.hand)
    with translation.override("zh-hans"):
        told = stake_reason(reason, "不叫", "3分")
    assert told == f"手里有大王、22、JJJJ，而且 {reason.number} 手就能出完，值得「3 分」。"
