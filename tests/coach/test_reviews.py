from random import Random

import pytest
from django.test import Client

from games.bots.judging.lines import line_after
from games.bots.judging.rewinding import each_turn, position_of
from games.bots.judging.verdicts import LEAST_COST, review
from games.bots.levels import load_master
from games.coach.models import Review
from games.engine.cards import pick
from games.engine.moves import Lay, Leave
from games.models import Actor, Game
from games.tables.moves import submit
from tests.support.coach import SURE_WIN, THROWN_AWAY, ask_coach, lost_game, text_of
from tests.support.deals import deal_of, random_game, with_hidden_cards_reshuffled
from tests.support.games import advance, new_user, play_out, rigged, shuffled, signed_in

pytestmark = pytest.mark.django_db(transaction=True)


def commentary(client, game, step):
    page = client.get(f"/games/{game.slug}/", {"step": step})
    return text_of(page.context["parts"]["commentary"].html)


def test_a_lost_game_gets_its_story_its_reasons_and_a_line(me, user):
    game = lost_game(user).game
    assert "<progress" in me.get(f"/games/{game.slug}/").text
    story = text_of(ask_coach(me, game))
    assert "这副牌不错" in story
    assert "处失误" in story
    assert "第 13 手还能赢，之后就只能指望对手出错" in story
    assert "对 A 对手已经压不住，先出对 A 再走 8，必胜。" in commentary(me, game, 10)
    assert "教练 对 A 100%" in commentary(me, game, 10)
    page = me.get(f"/games/{game.slug}/", {"step": 10}).text
    assert (page.count("held advised"), "fresh" in page, "<progress" in page) == (2, False, False)
    line = me.get(f"/games/{game.slug}/line/10/")
    assert [move.what for move in line.context["moves"]] == ["对 A", "不出", "不出", "8"]
    assert "地主获胜" in me.get(f"/games/{game.slug}/line/10/", {"step": 4}).text
    Game.objects.update(is_shared=True)
    assert "必胜" not in commentary(Client(), game, 10)
    assert signed_in(new_user()).get(f"/games/{game.slug}/line/10/").status_code == 403
    assert {me.get(f"/games/{game.slug}/line/{n}/").status_code for n in (0, 2, 99)} == {404}


def test_forced_moves_get_no_comment_and_autopilots_are_named(me, user):
    table = rigged(user, SURE_WIN, *THROWN_AWAY)
    table = submit(table, 0, Lay(pick(table.state.hands[0], "8")), Actor.AUTOPILOT)
    game = advance(table, "Q", "", "", "333444555666", "", "", "TTT9").game
    ask_coach(me, game)
    assert commentary(me, game, 10) == "第 10 手 阿明：8 托管代打 从这里重打"
    assert commentary(me, game, 16).startswith("第 16 手 阿明：不出 胜率 ")


def test_a_fall_that_was_nobodys_mistake_is_put_down_to_the_unseen_bomb(me, user):
    deal = deal_of("456789TJQKAAA222B", "3333444555666777K", bottom="82R")
    script = (3, "2222", "", "", "BR", "", "", "456789TJQKA", "3333", "", "")
    table = rigged(user, deal, *script, "444555666777", "", "", "K")
    assert "第 8 手农民扔出了你看不到的 3 炸" in text_of(ask_coach(me, table.game))


@pytest.mark.parametrize("rules", [{}, {"doubling": True, "clumped": True}])
def test_every_step_of_a_random_game_can_be_read(me, user, rules):
    table = play_out(shuffled(user, **rules))
    assert "开局胜率" in ask_coach(me, table.game)
    for one in Review.objects.all():
        assert ("失误 " in commentary(me, table.game, one.step)) == one.is_mistake


def test_a_game_that_was_left_has_a_story_too(me, user):
    game = submit(shuffled(user), 0, Leave(), Actor.PLAYER).game
    assert "还没出牌就结束了" in ask_coach(me, game)
    game = submit(rigged(user, SURE_WIN, *THROWN_AWAY), 0, Leave(), Actor.PLAYER).game
    assert "开局胜率" in ask_coach(me, game)


def test_the_figures_never_contradict_the_verdict_and_no_hidden_card_moves_them():
    verdicts = []
    for state, made in each_turn(random_game(5)[-1]):
        if state.turn == 1:
            verdicts.append(verdict := review(load_master(), position_of(state), made))
            chances, gap = dict(verdict.options), verdict.advised_chance - verdict.chance
            assert chances[verdict.advice] == verdict.advised_chance == max(chances.values())
            assert chances[made.ranks] == verdict.chance
            assert verdict.is_mistake or round(100 * gap) < LEAST_COST
            assert gap > 0 or (verdict.advice, verdict.is_mistake) == (made.ranks, False)
            if verdict.is_mistake:
                other = with_hidden_cards_reshuffled(state, 1, Random(0))
                assert review(load_master(), position_of(other), made) == verdict
    assert {verdict.is_mistake for verdict in verdicts} == {True, False}


def test_a_line_in_another_deal_keeps_all_that_the_player_knew():
    for state, made in (turn for seed in range(9) for turn in each_turn(random_game(seed)[-1])):
        position = position_of(state)
        advice = load_master().play(position, Random(0), effort=0)
        line = line_after(load_master(), state, advice, made)
        assert line.plays[0] == advice.ranks
        assert line.hands[position.seat] == state.hands[position.seat]
        assert list(map(len, line.hands)) == list(map(len, state.hands))
        assert sorted(sum(line.hands, ())) == sorted(sum(state.hands, ()))
        if line.hands != state.hands:
            return
    pytest.fail("no line needed another deal")
