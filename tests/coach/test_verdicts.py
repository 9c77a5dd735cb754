from collections import Counter
from functools import cache
from random import Random

import numpy as np
import pytest
from django.utils import translation

from games.bots.judging.analysis import analyse
from games.bots.judging.hinges import Gains, hinge
from games.bots.judging.lines import line_after
from games.bots.judging.reads import Effect, possible_reads
from games.bots.judging.reasons import Reason, Why
from games.bots.judging.rewinding import each_turn, position_of
from games.bots.judging.verdicts import LEAST_COST, review
from games.bots.levels import load_master
from games.coach.wording.reads import outcome_in_words, read_in_words
from games.coach.wording.reasons import play_reason
from games.engine.cards import ranks_of
from games.engine.judging import classify, parse_play
from games.engine.plays import PASS
from tests.support.deals import deal_of, played, random_game, with_hidden_cards_reshuffled
from tests.support.reads import check_in_chinese, check_read
from tests.support.reasons import check_reason


@cache
def verdicts():
    """Seat 1's turns in random games, of which many are mistakes."""
    ends = [random_game(seed, wild=seed == 8)[-1] for seed in (5, 6, 8, 12)]
    return [
        (state, made, review(load_master(), position_of(state), made))
        for end in ends
        for state, made in each_turn(end)
        if state.turn == 1
    ]


def mistakes():
    found = [(state, made, verdict) for state, made, verdict in verdicts() if verdict.is_mistake]
    assert found
    return found


def test_the_figures_never_contradict_the_verdict():
    for _, made, verdict in verdicts():
        chances, gap = dict(verdict.options), verdict.advised_chance - verdict.chance
        assert chances[verdict.advice] == verdict.advised_chance
        assert chances[made.notation] == verdict.chance
        assert verdict.is_mistake or round(100 * gap) < LEAST_COST
        assert not (verdict.is_mistake and verdict.is_praised)
        if gap <= 0 and verdict.advice != made.notation:
            assert verdict.reason.why.startswith("doubles")


def test_no_hidden_card_moves_a_verdict_or_its_reason():
    assert any(verdict.reason.read for *_, verdict in mistakes())
    for state, made, verdict in mistakes():
        other = with_hidden_cards_reshuffled(state, 1, Random(0))
        assert review(load_master(), position_of(other), made) == verdict


def test_a_mistakes_reason_is_true_and_is_stored_whole():
    for state, made, verdict in mistakes():
        advice, reason = parse_play(verdict.advice, state.wild), verdict.reason
        check_reason(position_of(state), made, advice, reason)
        assert Reason.from_json(reason.as_json(), state.wild) == reason


def test_an_analysis_gives_the_figures_that_a_replay_shows():
    state, made, verdict = mistakes()[0]
    advice, chances, reasons = analyse(load_master(), position_of(state), [made])
    assert [(play.notation, chance) for play, chance in chances.items()] == verdict.options
    assert (advice.notation, reasons[made]) == (verdict.advice, verdict.reason)


def test_a_line_ends_in_a_win_and_keeps_all_that_the_player_knew():
    on_true_cards = set()
    for state, made, verdict in mistakes():
        advice = parse_play(verdict.advice, state.wild)
        if line := line_after(load_master(), state, advice, made, verdict.reason.read):
            winner = (1 + len(line.plays) - 1) % 3
            assert (winner == state.landlord) == (state.landlord == 1)
            assert line.plays[0] == verdict.advice
            assert line.hands[1] == state.hands[1]
            assert list(map(len, line.hands)) == list(map(len, state.hands))
            assert sorted(sum(line.hands, ())) == sorted(sum(state.hands, ()))
            on_true_cards.add(line.hands == state.hands)
    assert False in on_true_cards
    assert line_after(load_master(), state, made, made) is None


@cache
def worded_reads():
    """Any read that two plays of a random game allow, so far more kinds than trials would find."""
    rng, found, seen = Random(0), [], Counter()
    for seed in range(90):
        for state, _ in each_turn(random_game(seed, wild=seed % 4 == 0)[-1]):
            position = position_of(state)
            if len(plays := position.legal_plays()) > 1:
                made, advice = rng.sample(plays, 2)
                for read in possible_reads(position, made, advice):
                    kind = read.effect, read.claim, bool(state.wild)
                    if seen[kind] < 6 and _is_open(state, read):
                        seen[kind] += 1
                        found.append(
                            (state, made, advice, read._replace(tenths=2 + len(found) % 8))
                        )
    return found


def _is_open(state, read):
    """Trials find only a read that may be right and may be wrong."""
    deals = (with_hidden_cards_reshuffled(state, state.turn, Random(n)) for n in range(4))
    return len({read.is_right(list(map(ranks_of, one.hands)), state.wild) for one in deals}) > 1


def test_every_clause_of_a_read_is_true():
    for state, made, advice, read in worded_reads():
        check_in_chinese(state, made, advice, Reason(Why.READ, read=read))
    assert {read.effect for *_, read in worded_reads()} == set(Effect)


def test_the_check_of_a_read_refuses_a_wrong_outcome():
    state, made, advice, read = worded_reads()[0]
    position, hands = position_of(state), list(map(ranks_of, state.hands))
    with translation.override("zh-hans"):
        told = read_in_words(read, position, made, advice)
        outcome = outcome_in_words(
            read._replace(is_so=not read.is_so), position, hands, chose_well=False
        )
        with pytest.raises(AssertionError):
            check_read(position, hands, made, advice, told, outcome)


def test_a_read_names_its_evidence_its_likelihood_and_then_the_truth():
    deal = deal_of("3344KK6789TJQAA2B", "55JJQQ6789TKA22R8", bottom="349")
    state = played(deal, 3, "33", "JJ", "", "")
    position, made, advice = position_of(state), classify("8"), classify("55")
    reads = {read.effect: read for read in possible_reads(position, made, advice)}
    read, hands = reads[Effect.WINS_BACK]._replace(tenths=8), list(map(ranks_of, state.hands))
    read = read._replace(play=classify("QQ"))
    with translation.override("zh-hans"):
        assert play_reason(Reason(Why.READ, read=read), position, made, advice) == (
            "地主刚才没要对 J，他多半没有比对 Q 大的对子（八成），"
            "所以先出对 5，对 Q 有望收回出牌权。"
        )
        assert outcome_in_words(read, position, hands, chose_well=True) == (
            "实战中地主有对 K，这是运气差，不是选错了。"
        )


def test_a_read_must_hold_in_a_second_sample():
    position = position_of(played(deal_of("3456789TJQKA22"), 3))
    reads = list(possible_reads(position, classify("3"), classify("2")))
    hands = [("", "4", "5")] * 30 + [("", "4", "R")] * 10
    hinged = Gains(hands, np.array([0.4, 0.5] * 15 + [0] * 10))
    even = Gains(hands, np.array([0.4, 0.5] * 20))
    read = hinge(reads, hinged, hinged, "")
    assert (read.effect, read.tenths) == (Effect.STANDS, 8)
    assert hinge(reads, hinged, even, "") is hinge(reads, even, hinged, "") is None


def said(state, ranks):
    position, made = position_of(state), classify(ranks)
    verdict = review(load_master(), position, made)
    with translation.override("zh-hans"):
        return verdict, play_reason(verdict.reason, position, made, classify(verdict.advice))


def test_a_bomb_that_doubles_a_sure_win_is_advised():
    deal = deal_of("3456789TJQKA2222B", bottom="33R")
    verdict, text = said(played(deal, 3, "3456789TJQKA", "", "", "BR", "", ""), "332222")
    assert (verdict.is_mistake, verdict.chance, verdict.advice) == (True, 1, "2222")
    assert text == "出 2 炸同样必胜，还能让得分翻倍。"


def test_a_bomb_played_into_a_sure_loss_is_flagged():
    deal = deal_of("4455678TJQKA22229", "33334567899JJKKAA", bottom="6BR")
    state = played(deal, 3, "456789TJQKA", "", "", "2222", "", "", "4", "", "", "5", "", "", "6")
    verdict, text = said(state, "3333")
    assert (verdict.is_mistake, verdict.chance) == (True, 0.01)
    assert text == "出了 3 炸也多半要输，反而让输的分翻倍。"


def test_advice_that_splits_the_rocket_says_so():
    position = position_of(played(deal_of("3", "4BR"), 3, "3"))
    with translation.override("zh-hans"):
        text = play_reason(Reason(Why.TAKES_LEAD), position, PASS, classify("R"))
    assert text.endswith("出大王要拆王炸，这里值得拆。")
