"""A room's panels are pushed over a socket, and cost nothing while nothing changes."""

import json
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from games.friends.display import RoomState, draw_panel
from tests.support.games import friends_game, new_user, play_out, room_of, session_of, signed_in

from .support import post, post_to, vanish


@pytest.fixture
def open_panels(server):
    with ExitStack() as stack:

        def open_panels(room, user, origin=server.url, **panels):
            cookie = {"Cookie": f"ddz_session={session_of(user)}"} if user else {}
            address = server.url.replace("http", "ws") + room.socket_address
            socket = stack.enter_context(
                connect(address, origin=origin, additional_headers=cookie, proxy=None)
            )
            socket.send(json.dumps({"do": "show", "panels": panels}))
            return socket

        yield open_panels


def until(socket, text):
    """Return the next message that holds a text, answering pings meanwhile."""
    for _ in range(8):
        if text in (message := socket.recv(timeout=10)):
            return message
        socket.send('{"do": "pong"}')
    pytest.fail(f"never sent: {text}")


def test_a_change_is_pushed_to_members_and_visitors_and_so_is_one_that_time_makes(
    open_panels, server, user
):
    friend, gone = new_user("小红"), new_user("小刚")
    room = room_of(user, friend, gone)
    vanish(gone, seconds=27)
    host, visitor = open_panels(room, user, managing=""), open_panels(room, None, ways_in="")
    assert "空出座位" not in until(host, "panels")
    until(visitor, "小红")
    until(host, "空出座位")
    post_to(server, friend, room, "leave")
    until(visitor, "空位")
    post_to(server, user, room, "ready", start="yes")
    assert json.loads(until(host, '"go"'))["go"].endswith("/table/")


def test_a_visitor_gets_no_members_panel_and_a_bad_message_closes_the_socket(open_panels, user):
    room = room_of(user)
    assert room.slug in json.loads(until(open_panels(room, None, people=""), "{"))["go"]
    for message in ("[" * 1000, "x" * 2000, '{"do": "show", "panels": {"next_deal": "a/b"}}'):
        socket = open_panels(room, user)
        socket.send(message)
        with pytest.raises(ConnectionClosed, match="4403"):
            until(socket, "never")


def test_one_user_cannot_open_sockets_without_end(open_panels, user):
    room = room_of(user)
    for _ in range(8):
        until(open_panels(room, user, waiting=""), "panels")
    with pytest.raises(ConnectionClosed, match="4409"):
        until(open_panels(room, user, waiting=""), "panels")


def test_drawing_makes_no_query_and_an_idle_room_awaits_no_redrawing(
    client, user, django_assert_num_queries
):
    friend, gone, removed = new_user(), new_user(), new_user()
    game = play_out(friends_game(user, friend, gone, removed)).game
    game.room.chat.all().delete()
    assert RoomState(game.room_id).seconds_valid() == float("inf")
    post(signed_in(user), game.room, "remove", id=removed.member.pk)
    vanish(gone)
    post(client, game.room, "old-place", nickname=gone.member.nickname)
    state = RoomState(game.room_id)
    with django_assert_num_queries(0):
        for one in (user, friend):
            for name in ("waiting", "managing", "people", "next_deal", "room_notice"):
                draw_panel(state, one.pk, name, game.slug)
        for user_id in (None, removed.pk, state.old_places.requests[0].user_id):
            draw_panel(state, user_id, "ways_in")
