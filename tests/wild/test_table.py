"""癞子 over a table's socket."""

import re

import pytest

from games.engine.cards import pick
from games.engine.view import View
from games.models import Action
from games.scores.audit import differences
from games.tables.display.advice import offered_hints, verdict
from games.tables.display.narration import last_move
from games.tables.display.readings import chooser, readings_of
from games.tables.occupants import occupants_of
from tests.friends.test_deals import finish, seated
from tests.support.deals import played
from tests.support.games import rigged
from tests.support.screen import data_of

from .deals import FOUR_WILDS, TWO_WILDS

pytestmark = pytest.mark.django_db(transaction=True)
FOLLOWING_TENS = (3, "8", "T", "", "", "T", "")  # seat 0 must beat a single 10


@pytest.mark.parametrize(
    ("script", "ranks", "text"),
    [
        ((3,), "79", "对子 9 · 可以出"),
        ((3,), "77", "对子 7 · 可以出"),
        ((3,), "7B", "这几张牌组不成牌型"),
        ((3,), "7999", "有 2 种出法 · 点出牌再选"),
        ((3,), "KKKK", "硬炸 · 可以出"),
        (FOLLOWING_TENS, "7999", "软炸 9 · 可以出"),
        ((3, "8", "3333", ""), "7999", "软炸 · 不够大"),
    ],
)
def test_the_hint_line_names_a_selection_with_wilds(script, ranks, text):
    view = View.of(played(TWO_WILDS, *script), 0)
    assert data_of(verdict(view, 1, pick(view.hand, ranks)).html)["text"].startswith(text)


def test_the_first_page_has_each_kinds_highest_and_the_hint_and_every_reading_has_a_key():
    view = View.of(played(FOUR_WILDS, 3), 0)
    plays = readings_of(view, cards := pick(view.hand, "55667777"))
    html = chooser(view, cards, plays, hint="33445566").html
    pages = [
        re.findall(r'value="(\w+)" aria-keyshortcuts="\d"', one) for one in html.split('"options"')
    ]
    assert sorted(sum(pages, [])) == sorted(play.ranks for play in plays)  # noqa: RUF017
    assert len(plays) == 19
    highest = {play.kind: play.ranks for play in reversed(plays)}
    assert set(pages[1]) == {*highest.values(), "33445566"}


def test_a_hint_is_a_selection_in_the_hands_order_and_is_offered_once():
    view = View.of(played(TWO_WILDS, 3), 0)
    hints = data_of(offered_hints(view, 2, readings_of(view, pick(view.hand, "45677"))).html)
    assert [card[0] for card in hints["cards"].split()] == [*"77654"]
    assert hints["readings"] == "45678"


def test_the_reveal_and_each_kind_of_bomb_are_announced(user):
    occupants = occupants_of(rigged(user, TWO_WILDS, wild=True).seats, "novice")

    def told(deal, *script):
        return last_move(View.of(played(deal, *script), 0), occupants)

    assert (told(TWO_WILDS, 3).cue, told(TWO_WILDS, 3).speech) == ("wild", "癞子是七")
    bombs = [
        told(TWO_WILDS, 3, "7999=9999"),
        told(TWO_WILDS, 3, "KKKK"),
        told(FOUR_WILDS, 3, "7777"),
    ]
    assert [bomb.speech for bomb in bombs] == ["软炸", "硬炸", "纯癞子炸"]
    assert "含 1 张癞子" in bombs[0].announcement


def test_a_play_needs_a_true_reading_where_it_has_several(open_tab, user):
    tab = open_tab(table := rigged(user, TWO_WILDS, 3, wild=True), user)
    hand = tab.until(lambda screen: screen.my_turn).hand
    assert [card[0] for card in hand[:3]] == ["7", "7", "R"]
    play = {"do": "play", "ply": 2, "cards": " ".join(pick(table.state.hands[0], "45677"))}
    assert tab.ask(play)["kind"] == "readings"
    assert tab.ask(play | {"reading": "56789"})["text"] == "这些牌不能当 5 6 7 8 9 出"
    assert tab.ask(play | {"reading": "xyz"})["kind"] == "notice"
    assert tab.ask({"do": "check", "cards": "3s " + "7s " * 30})["tone"] == "bad"
    assert Action.objects.count() == 2
    tab.send(play | {"reading": "34567"})
    laid = tab.until(lambda screen: screen.ply == 3).parts["laid_me"]
    assert re.findall(r"<b>(\w+)</b>", laid) == [*"76543"]
    assert laid.count("card wild") == 2
    assert Action.objects.get(ply=2).value.endswith("=34567")


def test_a_play_with_one_reading_needs_none(open_tab, user):
    tab = open_tab(table := rigged(user, TWO_WILDS, 3, wild=True), user)
    tab.send({"do": "play", "ply": 2, "cards": " ".join(pick(table.state.hands[0], "78"))})
    tab.until(lambda screen: screen.ply >= 3)
    assert Action.objects.get(ply=2).value.endswith("=88")


@pytest.mark.parametrize("others", [{}, {"mode": "rob", "doubling": True, "clumped": True}])
def test_no_seat_or_spectator_is_sent_a_hidden_card_or_the_wild_rank_too_soon(open_tab, others):
    table, _, tabs = seated(open_tab, 4, wild=True, **others)
    finish(tabs)
    for seat, tab in zip((0, 1, 2, None), tabs, strict=True):
        tab.assert_saw_nothing_hidden(table.game, seat)
        assert tab.screen.wild
    assert list(differences()) == []
