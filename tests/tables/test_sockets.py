"""The consumer, over real sockets on the real server."""

from contextlib import nullcontext
from itertools import pairwise
from random import Random

import pytest
from django.core.management import call_command
from websockets.exceptions import InvalidStatus

from games.engine.cards import pick
from games.engine.dealing import commitment
from games.models import Action, Game, Player
from games.scores.models import LedgerEntry
from games.tables.log import replay
from games.tables.table import Table
from tests.support.clients import Visitor
from tests.support.deals import BOMB_AND_RUN, ONE_PLAY, PARTNER_IS_WINNING, deal_of
from tests.support.games import (
    SEED,
    WIN_AT_ONCE,
    advance,
    friends_game,
    new_user,
    next_deal,
    play_out,
    rigged,
    session_of,
    shuffled,
)

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.mark.parametrize(
    ("tier", "mode"), [("novice", "points"), ("regular", "rob"), ("master", "rob")]
)
def test_a_whole_game_is_played_and_shows_no_hidden_card(open_tab, user, tier, mode):
    tab = open_tab(table := shuffled(user, tier, mode), user)
    tab.play_to_the_end()
    tab.assert_saw_nothing_hidden(table.game, seat=0)
    assert f">{Player.objects.get().score}<" in tab.screen.parts["result"]
    assert set(Action.objects.values_list("actor", flat=True)) == {"dealer", "player", "bot"}


@pytest.mark.parametrize(
    ("command", "answer"),
    [
        ("{", "无法识别"),
        ("[" * 900, "无法识别"),
        (b"\x00", "无法识别"),
        ('{"do": "check", "cards": "' + "3s " * 600 + '"}', "1024"),
        ({"do": "cheat"}, "无法识别"),
        ({"do": "play", "ply": "2", "cards": ""}, "whole number"),
        ({"do": "play", "ply": 2, "cards": "<b>"}, "not a card"),
        ({"do": "play", "ply": 2, "cards": "B B"}, "不能出两次"),
        ({"do": "play", "ply": 2, "cards": "3x"}, "not a card"),
        ({"do": "play", "ply": 2, "cards": ""}, "必须出牌"),
        ({"do": "play", "ply": 1, "cards": "B"}, "没有生效"),
        ({"do": "play", "ply": 10**30, "cards": "B"}, "没有生效"),
        ({"do": "bid", "ply": 2, "bid": 3}, "已经定下来"),
        ({"do": "again", "seed": "x"}, "32 hexadecimal"),
        ({"do": "open", "game": "../x"}, "name of a game"),
    ],
)
def test_a_bad_command_changes_nothing_and_is_told_why(open_tab, user, command, answer):
    tab = open_tab(rigged(user, BOMB_AND_RUN, 3), user)
    assert answer in tab.ask(command)["text"]
    assert Action.objects.count() == 2
    assert "<b>" not in tab.received[-1]


def test_cards_not_held_and_moves_out_of_turn_are_refused(open_tab, new_server, user):
    with new_server(DDZ_PAUSE_SCALE=100) as slow:
        table = rigged(user, BOMB_AND_RUN, 3)
        tab = open_tab(table, user, on=slow)
        theirs = table.state.hands[1][0]
        assert "没有这些牌" in tab.ask({"do": "play", "ply": 2, "cards": theirs})["text"]
        tab.move()
        assert "还没轮到你" in tab.ask({"do": "play", "ply": 3, "cards": "B"})["text"]
        assert Action.objects.count() == 3


@pytest.mark.parametrize(
    ("ranks", "verdict"),
    [
        ("JQKA2", "顺子不能带 2"),
        ("2222BR", "双王不能当带牌 · 里面有 2 炸"),
        ("TJQKA", "顺子 · 要 6 张的顺子"),
        ("345678", "顺子 · 不够大"),
        ("22", "对子 · 要 6 张的顺子"),
        ("9TJQKA", "顺子 · 可以出"),
        ("89TJQKA", "顺子 · 要 6 张的顺子 · 里面有顺子 8–K"),
    ],
)
def test_the_hint_line_says_exactly_why(open_tab, user, ranks, verdict):
    table = rigged(user, deal_of("3456789TJQKA2222B", "", "456789", first=2), 3, "456789")
    cards = " ".join(pick((*table.state.hands[0], "R"), ranks))
    assert open_tab(table, user).ask({"do": "check", "cards": cards})["text"] == verdict


def test_a_hint_advises_a_pass_and_still_offers_the_cheapest_answer(open_tab, user):
    table = rigged(user, *PARTNER_IS_WINNING)
    reply = open_tab(table, user).ask({"do": "hints"})
    assert (reply["advice"], reply["cards"][0] in "A2BR") == ("建议不出", True)


def test_the_suits_that_hints_and_bots_spend_say_nothing_about_the_rest(open_tab, user):
    tab = open_tab(rigged(user, deal_of("7777", "", "3", first=2), 3, "3"), user)
    offered = ",".join(tab.ask({"do": "hints"})["cards"] for _ in range(20))
    assert len({cards for cards in offered.split(",") if cards[0] == "7" and len(cards) == 2}) > 1
    tab.send({"do": "autopilot", "on": True})
    tab.until(lambda screen: screen.is_over)
    table = Table.load(Game.objects.get().pk)
    states = [state for _, state in replay(table.game, table.game.actions.all())]
    spent_in_order = [
        set(after.turns[-1].cards)
        == set(pick(before.hands[before.turn], after.turns[-1].play.ranks))
        for before, after in pairwise(states)
        if after.turns
    ]
    assert not all(spent_in_order)


def test_only_a_seated_session_from_our_own_pages_gets_in(open_tab, server, user):
    table = rigged(user)
    assert open_tab(table).close_code() == 4401
    assert open_tab(table, new_user()).close_code() == 4403
    for origin in ("http://127.0.0.1:1", "null"):
        with pytest.raises(InvalidStatus):
            open_tab(table, user, origin=origin)


def test_floods_huge_messages_and_too_many_tabs_are_cut_off(open_tab, user):
    table = rigged(user)
    tabs = [open_tab(table, user) for _ in range(8)]
    for tab in tabs:
        tab.receive()
    assert open_tab(table, user).close_code() == 4409
    for _ in range(40):
        tabs[0].send({"do": "hints"})
    assert tabs[0].close_code() == 4429
    tabs[1].send("x" * 70_000)
    assert tabs[1].close_code() in (1006, 1009)
    assert Action.objects.count() == 1


def test_a_new_password_ends_the_sockets(open_tab, server):
    user = new_user(password="the old one")
    tab, browser = open_tab(rigged(user), user), Visitor()
    tab.receive()
    browser.cookies["ddz_session"] = session_of(user)
    browser.request(server, "/")
    form = dict.fromkeys(["new_password1", "new_password2"], "the new one")
    browser.request(server, "/accounts/password/", form | {"old_password": "the old one"})
    assert tab.close_code() == 4401


@pytest.fixture
def other_server(server, new_server, settings):
    """A second process, where Redis is there to carry the events."""
    with new_server() if settings.REDIS_URL else nullcontext(server) as other:
        yield other


def test_two_tabs_and_doubled_commands_play_one_game(open_tab, other_server, user):
    table = shuffled(user)
    first, second = open_tab(table, user), open_tab(table, user, on=other_server)
    while not first.until(lambda screen: screen.my_turn or screen.is_over).is_over:
        second.until(lambda screen: screen.ply >= first.screen.ply)
        second.send(first.screen.some_move(Random(first.screen.ply)))
        first.move()
    assert second.until(lambda screen: screen.is_over).ply == first.screen.ply
    assert LedgerEntry.objects.count() == 1
    call_command("audit")


def test_leaving_takes_the_amount_that_was_shown(open_tab, user):
    tab = open_tab(table := rigged(user, BOMB_AND_RUN, 3), user)
    assert "<strong>60</strong>" in tab.until(lambda screen: True).parts["leaving_cost"]
    advance(table, "2222", "", "")
    assert tab.ask({"do": "leave", "amount": 60})["kind"] == "new_cost"
    assert "<strong>120</strong>" in tab.screen.parts["leaving_cost"]
    assert tab.ask({"do": "leave", "amount": 120})["kind"] == "go"
    assert Player.objects.get().score == 880


def test_autopilot_plays_a_scored_game_to_its_end(open_tab, user):
    tab = open_tab(shuffled(user), user)
    tab.send({"do": "autopilot", "on": True})
    tab.until(lambda screen: screen.is_over)
    assert set(
        Action.objects.filter(seat=0).exclude(verb="deal").values_list("actor", flat=True)
    ) == {"autopilot"}
    assert LedgerEntry.objects.count() == 1


def test_the_automatic_pass_passes_only_when_nothing_beats(open_tab):
    user = new_user(settings={"auto_pass": True})
    tab = open_tab(rigged(user, deal_of("", "", "BR", first=2), 3, "BR"), user)
    tab.until(lambda screen: (screen.my_turn and "stuck" not in screen.state) or screen.is_over)
    assert Action.objects.get(ply=3).actor == "auto_pass"
    assert not Action.objects.filter(seat=0).exclude(value="").exists()


def test_playing_again_keeps_the_socket_and_spends_a_commitment_of_its_own(open_tab, user):
    last = rigged(user, ONE_PLAY, 3, 1, 1, 1, WIN_AT_ONCE[1], doubling=True)
    Player.remember(user, tier="master")
    tab, other = open_tab(last, user), open_tab(last, user)
    promised = [one.until(lambda screen: True).parts["commitment"] for one in (tab, other)]
    for _ in range(2):  # a second tap
        tab.send({"do": "again", "seed": SEED})
    tab.until(lambda screen: not screen.is_over)
    game = Game.objects.get(outcome="under_way")
    assert (game.rules, game.client_seeds) == (last.game.rules, [SEED])
    assert [commitment(game.server_seed) in one for one in promised] == [True, False]
    assert game.slug in tab.screen.parts["game"]
    assert (Player.objects.get().tier, Player.objects.get().doubling) == ("master", False)
    other.send({"do": "again", "seed": "6" * 32})
    assert "没有另开新局" in other.until(lambda screen: "notices" in screen.parts).parts["notices"]
    assert game.slug in other.screen.parts["game"]


def test_a_socket_moves_only_to_a_game_of_its_own_room(open_tab, user):
    table = play_out(friends_game(user, new_user(), new_user(), clock=0))
    tab = open_tab(table, user)
    assert tab.ask({"do": "open", "game": rigged(user).game.slug})["kind"] == "go"
    tab.send({"do": "open", "game": (slug := next_deal(table.game.room).game.slug)})
    assert slug in tab.until(lambda screen: not screen.is_over).parts["game"]
