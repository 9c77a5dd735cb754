import threading
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.utils import timezone

from accounts.models import User
from games.display.people import profiles
from games.friends import addresses
from games.models import Game, LedgerEntry, Member, Room, Seat
from games.tables.moves import withdraw
from games.tables.table import Table
from tests.support.games import SEED, friends_game, new_user, play_out, rigged, room_of, signed_in

pytestmark = pytest.mark.django_db
CHOICES = {"nickname": "桌主", "mode": "rob", "tier": "master", "pace": "quick", "clock": 60}


def post(client, room, action, seed=SEED, **form):
    room.refresh_from_db()
    return client.post(f"/t/{room.code}/{action}/", {"ticket": room.ticket, "seed": seed, **form})


def test_a_table_is_opened_joined_and_started_with_everyones_seed(client):
    client.post("/friends/", CHOICES)
    room, friend = Room.objects.get(), Client()
    assert "入座" in friend.get(f"/t/{room.code}/").text
    assert (Member.objects.count(), User.objects.count()) == (1, 1)
    post(friend, room, "join", "a" * 32, nickname=" <i>小　红 ")
    assert "&lt;i&gt;小 红" in client.get(f"/t/{room.code}/").text
    assert post(friend, room, "start").status_code == 403
    post(client, room, "start", "b" * 32)
    game = Game.objects.get()
    assert (game.mode, game.tier, game.client_seeds) == ("rob", "master", ["b" * 32, "a" * 32])
    assert [seat.is_person for seat in game.seats.all()] == [True, True, False]
    assert friend.get(f"/t/{room.code}/").url == game.get_absolute_url()


def test_deals_follow_with_a_tally_and_never_touch_the_score(user, me):
    friend = new_user()
    first = play_out(friends_game(user, friend))
    room = first.game.room
    post(me, room, "ready")
    assert Game.objects.count() == 1
    post(signed_in(friend), room, "ready")
    second = play_out(Table.load(Game.objects.get(outcome="under_way").pk), seed=1)
    totals = [seat["total"] for seat in me.get(f"/t/{room.code}/").context["seats"]]
    assert totals == [a.change + b.change for a, b in zip(first.seats, second.seats, strict=True)]
    assert first.game.server_seed != second.game.server_seed
    assert len(me.get("/history/").context["page"]) == 2
    assert not LedgerEntry.objects.exists()


def test_a_friend_who_is_not_ready_is_named_and_the_bots_deal_stays_in_the_tally(user, me):
    friend = new_user("小红")
    room = play_out(friends_game(user, friend)).game.room
    Member.objects.filter(user=friend).update(seen_at=timezone.now() - timedelta(minutes=3))
    page = me.get(room.get_absolute_url()).text
    assert ("还没准备：小红" in page, "暂离" in page) == (True, True)
    post(me, room, "start")
    second = play_out(Table.load(Game.objects.get(outcome="under_way").pk))
    page = me.get(room.get_absolute_url()).context
    assert page["rest"] == second.seats[1].change == -sum(seat["total"] for seat in page["seats"])


def test_a_replay_leads_back_to_the_table_only_for_those_seated_there(client, user, me):
    game = play_out(friends_game(user, new_user())).game
    Game.objects.update(is_shared=True)
    assert game.room.get_absolute_url() in me.get(game.get_absolute_url()).text
    post(me, game.room, "leave")
    for visitor in (me, client):
        assert game.room.code not in visitor.get(game.get_absolute_url()).text


def test_a_guest_is_offered_the_name_that_they_last_played_under(client):
    client.post("/friends/", CHOICES | {"nickname": "老王"})
    post(client, Room.objects.get(), "start")
    post(client, Room.objects.get(), "leave")
    assert 'value="老王"' in client.get("/friends/").text


def test_a_code_works_however_it_is_typed(client, user):
    code = room_of(user).code
    wide = "".join(chr(ord(letter) + 0xFEE0) for letter in code)
    for typed in (
        code.lower(),
        f" {code[:3]}-{code[3:]} ",
        wide,
        f"来 http://pc:8000/t/{code}/ 吧",
    ):
        assert client.get("/friends/", {"code": typed}).url == f"/t/{code}/"


def test_wrong_codes_are_explained_and_cannot_be_tried_at_speed(client, user, me):
    code = room_of(user).code
    assert all(client.get(f"/t/{code}/").status_code == 200 for _ in range(70))
    assert [client.get(f"/t/{n:06}/").status_code for n in range(61)] == [404] * 60 + [429]
    assert client.get(f"/t/{code}/").status_code == 429
    assert me.get(f"/t/{code}/").status_code == 200


@pytest.mark.django_db(transaction=True)
def test_of_two_racing_for_the_last_seat_one_is_told_it_is_full(user):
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
    assert sorted((a.status_code, "坐满" in a.text) for a in answers) == [(302, False), (409, True)]


def test_a_scored_game_waits_but_a_second_friends_table_is_refused(me, user):
    scored, room, other = rigged(user).game, room_of(new_user()), room_of(new_user())
    post(me, room, "join", nickname="A")
    assert scored.get_absolute_url() in me.get(f"/t/{room.code}/").text
    refused = post(me, other, "join", nickname="A")
    assert (refused.status_code, room.code in refused.text) == (409, True)


def test_a_stand_in_keeps_its_character_when_another_friend_leaves(user):
    table, seen = friends_game(user, new_user("小红"), new_user("小刚")), []
    for leaver in (2, 0):
        withdraw(table.seats[leaver])
        seen.append(profiles(Table.load(table.game.pk).seats, "novice"))
    assert seen[0][2] == seen[1][2]
    assert len({profile.portrait for profile in seen[1]}) == 3


def test_a_host_who_leaves_hands_over_and_the_last_one_closes(me, user):
    friend = new_user()
    table = friends_game(user, friend)
    room = table.game.room
    assert 'name="clock"' not in signed_in(friend).get(f"/t/{room.code}/clock/").text
    post(me, room, "leave")
    assert 'name="clock"' in signed_in(friend).get(f"/t/{room.code}/clock/").text
    assert Seat.objects.get(user=user).bot
    assert me.get(table.game.get_absolute_url()).url == "/"
    assert post(signed_in(friend), room, "clock", clock=0).status_code == 204
    post(signed_in(friend), room, "leave")
    assert Game.objects.get().is_over
    assert me.get(f"/t/{room.code}/").status_code == 404


def test_a_silent_host_is_stood_in_for(user):
    friend = new_user()
    room = room_of(user, friend)
    Member.objects.filter(user=user).update(seen_at=timezone.now() - timedelta(minutes=3))
    post(signed_in(friend), room, "start")
    assert Seat.objects.exclude(user=None).get().user == friend


def test_a_full_server_turns_a_new_deal_away(me, user, settings):
    room, settings.MAX_TABLES = room_of(user), 0
    assert post(me, room, "start").status_code == 503
    assert not Game.objects.exists()


def test_a_rooms_ticket_cannot_be_spent_on_a_game_against_bots(client, me, user):
    room = room_of(user)
    client.post("/play/", {"tier": "novice", "mode": "rob", "ticket": room.ticket, "seed": SEED})
    post(me, room, "start")
    assert len(set(Game.objects.values_list("server_seed"))) == 2


def test_a_page_that_polls_a_closed_table_is_sent_on(client):
    assert (
        client.get("/t/222222/?version=1", headers={"HX-Request": "true"})["HX-Redirect"]
        == "/t/222222/"
    )


def test_a_deserted_table_closes_by_itself(user):
    friends_game(user, new_user())
    lively = room_of(new_user())
    Member.objects.exclude(room=lively).update(seen_at=timezone.now() - timedelta(minutes=31))
    call_command("tidy")
    assert list(Room.objects.filter(is_open=True)) == [lively]
    assert Game.objects.get().is_over
    call_command("audit")


@pytest.mark.parametrize(
    ("host", "listening", "link"),
    [
        ("home-pc:8000", "0.0.0.0", "http://home-pc:8000"),
        ("127.0.0.1:8000", "0.0.0.0", "http://lan-address:8000"),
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
    assert bool(page["qr"]) == bool(link)
