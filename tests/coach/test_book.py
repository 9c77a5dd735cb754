import re

import pytest
from django.test import Client
from django.utils import timezone

from games.coach import book
from games.coach.models import BookEntry
from games.engine.cards import pick
from games.engine.moves import Leave
from games.models import Actor
from games.replay.practice import start_practice
from games.tables.moves import submit
from games.tables.table import Table
from tests.support.coach import (
    SURE_WIN,
    THROWN_AWAY,
    ask_coach,
    coached,
    lost_game,
    rate_all,
    text_of,
)
from tests.support.deals import deal_of, played
from tests.support.games import advance, new_user, rigged, signed_in
from tests.support.screen import faces_in

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("no_shared_server")]
STATE = played(SURE_WIN, *THROWN_AWAY)


@pytest.fixture
def entry(me, user):
    ask_coach(me, lost_game(user).game)
    return BookEntry.objects.get(step=10)


def answer(client, entry, ranks):
    cards = " ".join(pick(STATE.hands[0], ranks))
    page = client.post(f"{entry.get_absolute_url()}answer/", {"cards": cards})
    entry.refresh_from_db()
    return text_of(page.text)


def test_the_book_fills_from_rated_games_that_were_never_replayed(me, user):
    assert "现在没有要做的题" in me.get("/book/").text
    lost_game(user)
    rate_all()
    assert BookEntry.objects.exists()
    assert "正在整理" in me.get("/book/").text
    page = text_of(me.post("/book/gather/").text)
    assert "正在整理" not in page
    assert "你最常犯的错 错过必胜 × 2" in page
    assert "最让你吃亏的：错过必胜 最近有 2 次，平均让胜率从 100% 掉到 " in page
    assert {10, 13} <= set(BookEntry.objects.values_list("step", flat=True))


def test_the_latest_games_questions_come_first_and_the_lobby_counts_them(me, user):
    older, newer = coached(lost_game(user)), coached(lost_game(user))
    asked = [entry.seat.game.slug for entry in book.due(user)]
    assert asked == [newer, newer, older, older]
    assert "4 题待重做" in me.get("/").text


def test_a_question_shows_only_what_the_player_could_see_and_only_to_them(me, entry):
    shown = set(faces_in(me.get(entry.get_absolute_url()).text))
    assert shown >= set(STATE.hands[0])
    assert shown.isdisjoint(STATE.hands[1] + STATE.hands[2])
    for stranger in (Client(), signed_in(new_user())):
        assert stranger.get(entry.get_absolute_url()).status_code == 404
        assert stranger.post(f"{entry.get_absolute_url()}answer/").status_code == 404


def test_a_question_comes_back_until_it_is_got_right(me, entry):
    assert "不太对" in answer(me, entry, "8")
    assert entry.due_at > timezone.now()
    assert "答对了" in answer(me, entry, "AA")
    assert (entry.misses, entry.due_at is None) == (1, False)  # the answer had just been shown
    BookEntry.objects.update(due_at=timezone.now())
    assert "先出对 A 再走 8" in answer(me, entry, "AA")
    assert entry.due_at is None
    ask_coach(me, entry.seat.game)
    assert "已做对 1" in text_of(me.get("/book/").text)


def test_the_ratings_page_names_the_costliest_kind_and_leads_to_its_questions_and_puzzles(me, user):
    lost_game(user)
    rate_all()
    assert BookEntry.objects.exists()
    assert "/book/gather/?for=rating" in me.get("/rating/").text
    assert "最让你吃亏的：错过必胜" in me.post("/book/gather/?for=rating").text
    questions, puzzles = re.findall('href="(.*?)"', me.post("/book/gather/?for=rating").text)
    assert "错过必胜" in me.get("/rating/").text
    assert me.get(puzzles).status_code == 200
    first = BookEntry.objects.get(step=10)
    assert me.get(questions).url == f"{first.get_absolute_url()}?kind=sure-win"
    BookEntry.objects.filter(step=13).update(why="cheaper")
    assert (
        "下一题"
        not in me.post(
            f"{first.get_absolute_url()}answer/?kind=sure-win",
            {"cards": pick(STATE.hands[0], "8")[0]},
        ).text
    )
    assert [me.get(f"/book/kinds/{kind}/").status_code for kind in ("bombs", "no")] == [302, 404]


def test_a_mistake_repeated_in_practice_is_asked_again_and_not_entered_twice(me, entry):
    BookEntry.objects.update(due_at=None)
    practice = Table.load(start_practice(entry.seat, 10).pk)
    advance(practice, "8", "Q", "", "", "333444555666", "", "", "TTT9")
    assert "这次练习从你第 4 次出牌开始，当时胜率约 100%" in ask_coach(
        me, Table.load(practice.game.pk).game
    )
    assert sorted(book.due(entry.user).values_list("step", flat=True)) == [10, 13]
    assert BookEntry.objects.count() == 2


def test_a_wrong_bid_is_entered_and_asked_again(me, user):
    hopeless = rigged(user, deal_of("3334445667889TJJK", bottom="579"), 3)
    game = submit(hopeless, 0, Leave(), Actor.PLAYER).game
    assert "「3 分」是失误，该选「不叫」" in ask_coach(me, game)
    address = BookEntry.objects.get(why="too_bold").get_absolute_url()
    assert re.findall(r'name="choice" value="(.)"', me.get(address).text) == list("0123")
    assert me.post(f"{address}answer/", {"choice": "7"}).status_code == 400
    assert "答对了" in me.post(f"{address}answer/", {"choice": "0"}).text
    assert "太冒险" in me.post(f"{address}answer/", {"choice": "3"}).text


def test_a_play_as_good_as_the_coachs_is_right(me, entry):
    assert "和教练的出法一样好" in answer(me, entry, "A")
    assert entry.due_at is None


def test_cards_that_make_no_play_are_refused_and_cost_nothing(me, entry):
    assert "不成牌型" in answer(me, entry, "8A")
    for cards, status in (("", 200), ("3s", 200), ("zz", 400)):
        page = me.post(f"{entry.get_absolute_url()}answer/", {"cards": cards})
        assert (page.status_code, "教练：" in page.text) == (status, False)
    assert BookEntry.objects.get(pk=entry.pk).misses == 0
