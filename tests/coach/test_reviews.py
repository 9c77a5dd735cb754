import re
from random import Random

import pytest
from django.test import Client

from games.bots.judging.rewinding import position_of
from games.bots.novice import Novice
from games.coach.models import Review
from games.engine.cards import pick
from games.engine.moves import Lay, Leave
from games.engine.plays import PASS
from games.models import Actor, Game
from games.tables.moves import submit
from tests.support.coach import SURE_WIN, THROWN_AWAY, ask_coach, lost_game, rate_all, text_of
from tests.support.deals import deal_of
from tests.support.games import advance, new_user, play_out, rigged, shuffled, signed_in

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("no_shared_server")]


def commentary(client, game, step):
    page = client.get(f"/games/{game.slug}/", {"step": step})
    return text_of(page.context["parts"]["commentary"].html)


def test_a_lost_game_gets_its_story_its_reasons_and_a_line(me, user):
    game = lost_game(user).game
    assert "<progress" in me.get(f"/games/{game.slug}/").text
    story = text_of(ask_coach(me, game))
    assert "你选了「3 分」，当上地主，这副牌几乎稳赢" in story
    assert re.search(r"你出牌有 2 处失误，最严重的是第 [45] 次出牌，胜率从 100% 掉到 \d+%", story)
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
    assert commentary(me, game, 10).startswith("你第 4 次出牌 阿明：8 托管代打")
    assert commentary(me, game, 16).startswith("你第 6 次出牌 阿明：不出 胜率 ")


def test_a_fall_that_was_nobodys_mistake_is_put_down_to_the_unseen_bomb(me, user):
    deal = deal_of("456789TJQKAAA222B", "3333444555666777K", bottom="82R")
    script = (3, "2222", "", "", "BR", "", "", "456789TJQKA", "3333", "", "")
    table = rigged(user, deal, *script, "444555666777", "", "", "K")
    assert "你第 3 次出牌之后，农民扔出了藏着的 3 炸" in text_of(ask_coach(me, table.game))


@pytest.mark.parametrize("rules", [{}, {"doubling": True, "clumped": True}])
def test_every_step_of_a_random_game_can_be_read(me, user, rules):
    table = play_out(shuffled(user, **rules))
    assert "开局胜率" in ask_coach(me, table.game)
    for one in Review.objects.all():
        assert (" 失误 " in f" {commentary(me, table.game, one.step)}") == one.is_mistake


def test_a_game_that_was_left_has_a_story_too(me, user):
    game = submit(shuffled(user), 0, Leave(), Actor.PLAYER).game
    assert "还没出牌就结束了" in ask_coach(me, game)
    game = submit(rigged(user, SURE_WIN, *THROWN_AWAY), 0, Leave(), Actor.PLAYER).game
    assert "你中途离开，这局算输" in ask_coach(me, game)


def test_a_player_who_always_passes_is_not_praised(me, user):
    deal = deal_of("3456789TJQKA2BR22", "334455667788TTJJ9", bottom="9QQ")
    table = rigged(user, deal, 0, 0, 3)
    while (seat := table.state.turn) is not None:
        play = PASS if seat == 0 else Novice().choose(position_of(table.state), Random(0))
        table = advance(table, play.ranks)
    story = ask_coach(me, table.game)
    assert "你每次要得起都没要" in story
    assert "打得好" not in story
    assert "你出牌没有明显失误" not in story
    rate_all()
    assert "要得起的都没要" in me.get(f"/games/{table.game.slug}/how-played/").text
