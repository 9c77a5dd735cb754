import re
import threading

import pytest
from django.db import connection
from django.test import Client

from accounts.models import User
from ddzsite.common import links as addresses
from games.friends.models import Member, Room
from games.models import Game, Player
from tests.support.games import (
    SEED,
    friends_game,
    new_user,
    play_out,
    rigged,
    room_of,
    signed_in,
)

from .support import panel, post, seat_at, seated, vanish

pytestmark = pytest.mark.django_db
CHOICES = {"nickname": "老王", "portrait": "grandma", "mode": "rob", "tier": "master"}
CHOICES |= {"pace": "quick", "clock": 60, "match_length": 3, "rotation": "stay", "doubling": "on"}


def test_a_table_is_opened_joined_and_started_with_everyones_seed(client):
    client.post("/friends/", CHOICES)
    room, friend = Room.objects.get(), Client()
    assert "入座" in friend.get(room.get_absolute_url()).text
    assert (Member.objects.count(), User.objects.count()) == (1, 1)
    post(friend, room, "join", "a" * 32, nickname=" <i>小　红 ", portrait="girl")
    assert "&lt;i&gt;小 红" in client.get(room.get_absolute_url()).text
    assert post(friend, room, "ready", start="yes").status_code == 403
    post(client, room, "ready", "b" * 32, start="yes")
    game = Game.objects.get()
    assert (game.mode, game.tier, game.clock, game.doubling) == ("rob", "master", 60, True)
    assert game.client_seeds == ["b" * 32, "a" * 32]
    assert [seat.portrait for seat in game.seats.all()] == ["grandma", "girl", ""]
    assert friend.get(room.get_absolute_url()).url == game.get_absolute_url()


def test_opening_a_table_twice_leads_to_the_same_one(client):
    first, second = (client.post("/friends/", CHOICES | {"clock": s}).url for s in (60, 120))
    assert (first, Room.objects.get().clock, Member.objects.count()) == (second, 120, 1)


def test_a_chosen_name_and_portrait_last_and_are_used_against_bots_too(client):
    client.post("/friends/", CHOICES)
    post(client, Room.objects.get(), "leave")
    assert 'value="老王"' in client.get("/friends/").text
    table = client.get(rigged(User.objects.get()).game.get_absolute_url()).text
    assert ("老王" in table, "grandma" in table, "游客" in table) == (True, True, False)


@pytest.mark.parametrize(
    "name",
    [
        "已注销玩家",
        "Former player",
        "游客 7",
        "a\u200bb",
        "a\u200db",
        "a\ufe0f",
        "🤷\u200d",
        "\u3164",
    ],
)
def test_a_name_that_would_mislead_is_refused(client, user, name):
    assert post(client, room_of(user), "join", nickname=name).status_code == 400


@pytest.mark.parametrize(
    "name",
    [
        "🤷\u200d♂\ufe0f",
        "小红\U0001fa77",
        "👩🏽\u200d💻",
        "❤\ufe0f 1\ufe0f\u20e3 🇨🇳",
        "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
        "\U00031350",  # a Chinese character that is newer than Python 3.11
    ],
)
def test_a_name_may_hold_any_emoji_and_keeps_it_whole(client, user, name):
    post(client, room_of(user), "join", nickname=name)
    assert Member.objects.last().nickname == name


def test_another_encoding_of_an_emoji_makes_no_other_name(client, user):
    room = room_of(user)
    post(client, room, "join", nickname="❤\ufe0f")
    assert post(Client(), room, "join", nickname="❤").status_code == 409


def test_portraits_that_nobody_chose_do_not_repeat(user):
    room = room_of(user)
    regular = new_user(settings={"nickname": "常客", "portrait": user.member.portrait})
    browsers = [signed_in(regular), *(Client() for _ in range(6))]
    pages = [browser.get(room.get_absolute_url()).text for browser in browsers]  # all at once
    for number, (browser, page) in enumerate(zip(browsers, pages, strict=True)):
        ticked = re.findall(r'name="portrait" value="([^"]+)"[^>]*checked', page)
        post(browser, room, "join", nickname=f"p{number}", portrait=ticked, watch="yes")
    assert len(set(room.members.values_list("portrait"))) == 8
    assert Player.objects.get(user=regular).portrait == user.member.portrait


def test_a_code_is_digits_and_works_however_it_is_typed(client, user):
    room = room_of(user)
    code, link = room.code, room.get_absolute_url()
    assert re.fullmatch(r"\d{8}", code)
    wide = "".join(chr(ord(digit) + 0xFEE0) for digit in code)
    for typed in (str(room), f" {code[:3]}-{code[3:]} ", wide, f"来 http://pc:8000{link} 吧"):
        assert client.get("/friends/", {"code": typed}).url == link


def test_codes_cannot_be_tried_at_speed_and_that_never_blocks_a_link(client, user, settings):
    settings.RATE_SCALE, room = 0.1, room_of(user)
    assert all(client.get("/friends/", {"code": room.code}).status_code == 302 for _ in range(40))
    assert [client.get(f"/t/{n}/").status_code for n in range(31)] == [404] * 30 + [429]
    refused = client.get("/friends/", {"code": room.code})
    assert (refused.status_code, "二维码" in refused.text) == (429, True)
    assert post(client, room, "join", nickname="A").url == room.get_absolute_url()


def test_a_link_has_a_preview_for_chat_apps(client, user):
    page = client.get(room_of(user).get_absolute_url()).text
    preview = dict(re.findall(r'property="og:(\w+)" content="([^"]*)"', page))
    assert preview["title"] == "阿明喊你来一局"
    assert str(Room.objects.get()) in preview["description"]
    assert re.fullmatch(r"http://testserver/static/.*\.png", preview["image"])


def test_the_tables_own_address_opens_no_door(client, me, user):
    table = friends_game(user)
    room, address = table.game.room, table.game.get_absolute_url()
    for _ in ("under way", "over"):
        for stranger in (client, signed_in(new_user())):
            page = stranger.get(address, follow=True)
            assert (page.status_code, "邀请链接或房间号" in page.text) == (403, True)
            assert room.slug not in f"{page.text} {page.redirect_chain}"
            assert str(room) not in page.text
        table = play_out(table)
    me.post(f"/games/{table.game.slug}/share/", {"shared": "yes"})
    assert room.slug not in client.get(table.game.get_absolute_url()).text
    assert room.slug in me.get(table.game.get_absolute_url()).text


@pytest.mark.django_db(transaction=True)
def test_of_two_racing_for_the_last_seat_one_is_told_to_watch(user):
    room, answers = room_of(user, new_user()), []
    gate = threading.Barrier(2)

    def race(client, name):
        gate.wait()
        answers.append(post(client, room, "join", nickname=name))
        connection.close()

    racers = [threading.Thread(target=race, args=(signed_in(new_user()), name)) for name in "AB"]
    for racer in racers:
        racer.start()
    for racer in racers:
        racer.join()
    assert sorted((a.status_code, "旁观" in a.text) for a in answers) == [(302, False), (409, True)]


def test_twenty_can_watch_and_no_more(client, user):
    room = room_of(user, *(new_user() for _ in range(21)))
    page = client.get(room.get_absolute_url()).text
    assert ('name="watch"' in page, "入座<" in page) == (True, False)
    assert post(client, room, "join", nickname="A", watch="yes").status_code == 302
    assert post(Client(), room, "join", nickname="B", watch="yes").status_code == 409


def test_the_seat_of_someone_who_has_gone_can_be_taken_but_not_their_hand(client, user):
    gone = new_user()
    table = friends_game(user, gone, new_user())
    vanish(gone, seconds=290)
    assert post(client, table.game.room, "join", nickname="A").status_code == 409
    vanish(gone, seconds=301)
    post(client, table.game.room, "join", nickname="A")
    assert seated(table.game.room)[1].player.nickname == "A"
    assert seat_at(client, table.game) is None
    assert seat_at(signed_in(gone), table.game) == 1


def test_a_scored_game_waits_but_a_second_friends_table_is_refused(me, user):
    scored, room, other = rigged(user).game, room_of(new_user()), room_of(new_user())
    post(me, room, "join", nickname="A")
    assert scored.get_absolute_url() in me.get(room.get_absolute_url()).text
    refused = post(me, other, "join", nickname="A")
    assert (refused.status_code, room.slug in refused.text) == (409, True)


def test_a_rooms_ticket_cannot_be_spent_on_a_game_against_bots(client, me, user):
    room = room_of(user)
    client.post("/play/", {"tier": "novice", "mode": "rob", "ticket": room.ticket, "seed": SEED})
    post(me, room, "ready", start="yes")
    assert len(set(Game.objects.values_list("server_seed"))) == 2


def test_an_invitation_to_a_table_that_has_closed_is_sent_on(me, user):
    room = room_of(user)
    post(me, room, "leave")
    assert panel(None, room, "ways_in") == room.get_absolute_url()


@pytest.mark.parametrize(
    ("host", "listening", "link"),
    [
        ("home-pc:8000", "0.0.0.0", "http://home-pc:8000"),
        ("localhost:8000", "0.0.0.0", "http://lan-address:8000"),
        ("127.0.0.1:8000", "127.0.0.1", None),
    ],
)
def test_the_invitation_works_from_other_devices_or_says_that_it_cannot(
    me, user, settings, monkeypatch, host, listening, link
):
    monkeypatch.setattr(addresses, "home_network_address", lambda: "lan-address")
    settings.LISTEN_HOST = listening
    path = room_of(user).get_absolute_url()
    page = me.get(path, headers={"Host": host}).context
    assert page["link"] == ((link or f"http://{host}") + path, link is None)
    assert bool(page["link"].qr_code()) == bool(link)
