import pytest
from django.test import Client
from django.utils import timezone

from games.coach import book
from games.coach.models import BookEntry
from games.engine.cards import pick
from tests.support.coach import (
    SURE_WIN,
    THROWN_AWAY,
    ask_coach,
    coached,
    lost_game,
    rate_all,
    text_of,
)
from tests.support.deals import played
from tests.support.games import new_user, signed_in
from tests.support.screen import faces_in
from tests.support.servers import wait_until

pytestmark = pytest.mark.django_db(transaction=True)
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
    wait_until(BookEntry.objects.exists, seconds=90)  # a test server may have claimed the game
    assert "正在整理" in me.get("/book/").text
    page = text_of(me.post("/book/gather/").text)
    assert "正在整理" not in page
    assert "你最常犯的错 错过必胜 × 2" in page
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
    assert "还不对" in answer(me, entry, "8")
    assert entry.due_at > timezone.now()
    assert "答对了" in answer(me, entry, "AA")
    assert (entry.misses, entry.due_at is None) == (1, False)  # the answer had just been shown
    BookEntry.objects.update(due_at=timezone.now())
    assert "先出对 A 再走 8" in answer(me, entry, "AA")
    assert entry.due_at is None
    ask_coach(me, entry.seat.game)
    assert "已做对 1" in text_of(me.get("/book/").text)


def test_a_play_as_good_as_the_coachs_is_right(me, entry):
    assert "和教练的出法一样好" in answer(me, entry, "A")
    assert entry.due_at is None


def test_cards_that_make_no_play_are_refused_and_cost_nothing(me, entry):
    assert "不成牌型" in answer(me, entry, "8A")
    for cards, status in (("", 200), ("3s", 200), ("zz", 400)):
        page = me.post(f"{entry.get_absolute_url()}answer/", {"cards": cards})
        assert (page.status_code, "教练：" in page.text) == (status, False)
    assert BookEntry.objects.get(pk=entry.pk).misses == 0
