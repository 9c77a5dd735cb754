from datetime import timedelta

import pytest
from django.utils import timezone

from games.friends.membership import leave_room
from games.models import Action, Member, Room, Seat
from games.tables.moves import set_autopilot
from games.tables.table import Table
from tests.support.games import SEED, friends_game, new_user, play_out, room_of, session_of
from tests.support.screen import data_of
from tests.support.servers import wait_until
from tests.tools.clients import Visitor

pytestmark = pytest.mark.django_db(transaction=True)


def seated(open_tab, people, **choices):
    users = [new_user() for _ in range(people)]
    table = friends_game(*users, **choices)
    return table, users, [open_tab(table, user) for user in users]


def finish(tabs):
    ply = 0
    while not all(tab.until(lambda screen, ply=ply: screen.ply >= ply).is_over for tab in tabs):
        for tab in tabs:
            if (
                tab.until(lambda screen, ply=ply: screen.ply >= ply).my_turn
                and tab.screen.ply == ply
            ):
                tab.move()
        ply += 1


def test_nothing_sent_to_a_seat_holds_anothers_hidden_cards(open_tab):
    table, _, tabs = seated(open_tab, 3)
    finish(tabs)
    for seat, tab in enumerate(tabs):
        tab.assert_saw_nothing_hidden(table.game, seat)


def test_a_leaver_is_replaced_and_the_others_finish(open_tab):
    table, _, tabs = seated(open_tab, 3)
    assert tabs.pop(0).ask({"do": "leave", "amount": 0})["kind"] == "go"
    finish(tabs)
    assert Table.load(table.game.pk).state.forfeit is None
    assert Action.objects.filter(seat=0, actor="bot").exists()
    assert table.seats[0].nickname in tabs[0].screen.parts["result"]


def test_those_looking_at_the_result_see_who_is_ready(open_tab, server, user):
    friend = new_user()
    table = play_out(friends_game(user, friend))
    tab = open_tab(table, user)
    assert "已准备" not in tab.until(lambda screen: screen.is_over).parts["seat_right"]
    visitor, room = Visitor(), table.game.room
    visitor.cookies["sessionid"] = session_of(friend)
    visitor.request(server, "/")
    visitor.request(server, f"/t/{room.code}/ready/", {"ticket": room.ticket, "seed": SEED})
    tab.until(lambda screen: "已准备" in screen.parts["seat_right"])


def test_a_table_without_a_clock_says_how_to_go_on_when_a_player_is_offline(open_tab):
    users = [new_user() for _ in range(3)]
    table = friends_game(*users, clock=0)
    tab = open_tab(table, users[(table.state.turn + 1) % 3])
    assert "离线" in tab.until(lambda screen: True).state["prompt"]
    open_tab(table, users[table.state.turn])
    tab.until(lambda screen: "离线" not in screen.state["prompt"])


def test_leaving_an_old_table_keeps_ones_seat_at_the_new_one(open_tab, user):
    old = play_out(friends_game(user))
    leave_room(old.game.room, user)
    room = room_of(user)
    open_tab(old, user).ask({"do": "leave", "amount": 0})
    assert room.members.get().user == user


@pytest.mark.parametrize("chosen", [False, True])
def test_a_new_socket_ends_a_time_out_but_not_chosen_autopilot_and_buys_no_time(open_tab, chosen):
    table, users, tabs = seated(open_tab, 3)
    tabs[0].receive()
    started = Room.objects.get().clock_from
    set_autopilot(table.seats[0], on=True, timed_out=not chosen)
    open_tab(table, users[0]).receive()
    assert (Room.objects.get().clock_from, Seat.objects.get(index=0).autopilot) == (started, chosen)


def test_a_tab_left_on_a_result_does_not_keep_its_player_the_host(open_tab):
    away, playing = new_user(), new_user()
    tables = play_out(friends_game(away)), friends_game(playing, clock=0)
    long_ago = timezone.now() - timedelta(minutes=10)
    Member.objects.update(seen_at=long_ago)
    for table, user in zip(tables, (away, playing), strict=True):
        open_tab(table, user).receive()
    wait_until(lambda: Member.objects.get(user=playing).seen_at > long_ago)
    assert Member.objects.get(user=away).seen_at == long_ago


def test_the_others_see_who_is_disconnected(open_tab):
    _, _, (host, friend) = seated(open_tab, 2, clock=0)
    friend.receive()
    host.until(lambda screen: "离线" not in screen.parts["seat_right"])
    friend.socket.close()
    assert host.until(lambda screen: "离线" in screen.parts["seat_right"])


def test_phrases_are_fixed_and_limited(open_tab):
    _, _, (host, friend) = seated(open_tab, 2, clock=0)
    friend.receive()
    assert "无法识别" in host.ask({"do": "say", "phrase": "anything"})["text"]
    for _ in range(3):
        host.send({"do": "say", "phrase": "hello"})
    assert "太快" in host.ask({"do": "say", "phrase": "hello"})["text"]
    assert (
        "大家好" in friend.until(lambda screen: "phrase_left" in screen.parts).parts["phrase_left"]
    )


@pytest.mark.parametrize("server_died", [False, True])
def test_a_clock_runs_out_on_the_absent_but_not_across_an_outage(open_tab, server_died):
    users = [new_user() for _ in range(3)]
    table = friends_game(*users)
    long_ago = timezone.now() - timedelta(minutes=10)
    Action.objects.update(at=long_ago)
    Room.objects.update(clock_from=long_ago)
    Seat.objects.update(seen_at=long_ago if server_died else None)
    tab = open_tab(table, users[table.state.turn - 1])
    if server_died:
        assert float(data_of(tab.receive()["clock"])["seconds"]) > 20
        tab.ask({"do": "hints"})
        assert not Seat.objects.filter(autopilot=True).exists()
    else:
        tab.until(lambda screen: screen.ply > 1)
        assert Action.objects.get(ply=1).actor == "autopilot"
        open_tab(table, users[table.state.turn]).receive()
        assert not Seat.objects.filter(autopilot=True).exists()
