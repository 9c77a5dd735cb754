"""A deal among friends, over real sockets."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.friends.membership import leave_room
from games.models import Action, Game, Seat
from games.tables import clock
from games.tables.models import Presence
from games.tables.moves import set_autopilot
from games.tables.table import Table
from tests.support.clients import Visitor
from tests.support.games import friends_game, new_user, play_out, room_of, session_of
from tests.support.servers import wait_until

from .support import vanish

pytestmark = pytest.mark.django_db(transaction=True)


def seated(open_tab, people, **choices):
    users = [new_user() for _ in range(people)]
    table = friends_game(*users, **choices)
    return table, users, [open_tab(table, user) for user in users]


def finish(tabs):
    ply = 0
    while not all([tab.until(lambda screen, ply=ply: screen.ply >= ply).is_over for tab in tabs]):  # noqa: C419
        for tab in tabs:
            if tab.screen.my_turn and tab.screen.ply == ply:
                tab.move()
        ply += 1


def turn_began(seconds_ago):
    then = timezone.now() - timedelta(seconds=seconds_ago)
    Action.objects.update(at=then)
    Game.objects.update(clock_from=then)


@pytest.mark.parametrize("house_rules", [False, True])
def test_nothing_sent_to_a_seat_or_a_watcher_holds_a_hidden_card(open_tab, house_rules):
    table, _, tabs = seated(open_tab, 5, doubling=house_rules, clumped=house_rules)
    finish(tabs)
    for seat, tab in zip((0, 1, 2, None, None), tabs, strict=True):
        tab.assert_saw_nothing_hidden(table.game, seat)
    assert not any("<dd>" in message.partition("result")[0] for message in tabs[3].received)


def test_a_watcher_can_neither_move_nor_learn_from_hints(open_tab):
    table, _, (*_, watcher) = seated(open_tab, 4)
    for command in (
        {"do": "bid", "ply": 1, "bid": 3},
        {"do": "hints"},
        {"do": "check", "cards": ""},
    ):
        assert "旁观" in watcher.ask(command)["text"]
    assert Action.objects.count() == 1
    assert open_tab(table, new_user()).close_code() == 4403


def test_a_leaver_is_replaced_and_the_others_finish(open_tab):
    table, _, tabs = seated(open_tab, 3)
    assert tabs.pop(0).ask({"do": "leave", "amount": 0})["kind"] == "go"
    finish(tabs)
    assert Table.load(table.game.pk).state.forfeit is None
    assert Action.objects.filter(seat=0, actor="bot").exists()
    assert table.seats[0].nickname in tabs[0].screen.parts["result"]


def test_leaving_an_old_table_keeps_ones_seat_at_the_new_one(open_tab, user):
    old = play_out(friends_game(user))
    leave_room(old.game.room, user)
    room = room_of(user)
    open_tab(old, user).ask({"do": "leave", "amount": 0})
    assert room.members.get().user == user


def test_phrases_of_players_appear_at_their_seats_and_those_of_watchers_by_name(open_tab, server):
    table, users, (host, *_) = seated(open_tab, 4)
    host.receive()
    for user in (users[1], users[3]):
        browser = Visitor()
        browser.cookies["ddz_session"] = session_of(user)
        browser.request(server, "/")
        browser.request(server, f"/t/{table.game.room.slug}/say/", {"phrase": "hello"})
    parts = host.until(lambda screen: "phrase_room" in screen.parts).parts
    assert ">大家好！<" in parts["phrase_right"]
    assert f">{users[3].username}：大家好！<" in parts["phrase_room"]


def test_a_line_that_falls_silent_is_closed_and_its_player_is_shown_as_offline(open_tab):
    _, _, (host, friend, _) = seated(open_tab, 3, clock=0)
    friend.fall_silent()
    host.until(lambda screen: "离线" in screen.parts["seat_right"])
    assert friend.close_code() == 4503
    assert "离线" not in host.screen.parts["seat_left"]


@pytest.mark.parametrize("chosen", [False, True])
def test_a_new_socket_ends_a_time_out_but_not_chosen_autopilot_and_buys_no_time(open_tab, chosen):
    table, users, tabs = seated(open_tab, 3)
    tabs[0].receive()
    waiting = (table.state.turn + 1) % 3
    set_autopilot(table.seats[waiting], on=True, timed_out=not chosen)
    open_tab(table, users[waiting]).receive()
    assert Seat.objects.get(index=waiting).autopilot == chosen
    assert Game.objects.get().clock_from == table.game.clock_from


def test_the_clock_runs_out_with_no_socket_open_and_autopilot_never_doubles(server):
    table = friends_game(*(new_user() for _ in range(3)), doubling=True)

    def is_over():
        turn_began(seconds_ago=31)
        return Game.objects.get().is_over

    wait_until(is_over, seconds=60)
    assert set(table.game.actions.values_list("actor", flat=True)) == {"dealer", "autopilot"}
    assert list(Action.objects.filter(verb="double").values_list("value", flat=True)) == ["1"] * 3


def test_without_a_clock_the_slow_can_be_hurried_and_the_offline_run_out_of_time(db):
    table = friends_game(*(new_user() for _ in range(3)), clock=0)

    def seconds_left():
        due = clock.deadline(Table.load(table.game.pk))
        return due and round((due - timezone.now()).total_seconds())

    clock.hurry(table.game.pk, table.ply)
    assert seconds_left() is None
    turn_began(seconds_ago=25)
    vanish(table.seats[table.state.turn].user, seconds=10)
    assert seconds_left() == 50
    Presence.objects.update(away_since=None)
    for _ in range(2):
        clock.hurry(table.game.pk, table.ply)
        assert seconds_left() == 30


def test_a_machine_clock_that_was_set_back_holds_up_neither_bots_nor_turns(open_tab, user):
    table = friends_game(user)
    turn_began(seconds_ago=-3600)
    Game.objects.update(clock_from=timezone.now())
    tab = open_tab(table, user)
    tab.until(lambda screen: screen.my_turn)
    assert clock.deadline(Table.load(table.game.pk)) < timezone.now() + timedelta(seconds=31)
    tab.move()
