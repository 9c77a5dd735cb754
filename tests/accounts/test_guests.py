"""A guest loses nothing."""

import pytest
from django.core.management import call_command
from django.db import OperationalError
from django.test import Client

from accounts.events import guest_merged
from accounts.models import User
from games.friends.models import Member
from games.models import Game, Player
from games.scores.models import LedgerEntry
from games.tables.table import Table
from tests.friends.support import post, seat_at, vanish
from tests.support.deals import ONE_PLAY
from tests.support.games import (
    WIN_AT_ONCE,
    advance,
    friends_game,
    new_user,
    play_out,
    rigged,
    room_of,
    session_of,
    signed_in,
)

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def quick_hashes(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


@pytest.fixture
def guest():
    return new_user(is_guest=True)


@pytest.fixture
def account():
    return new_user("Mei", password="her password", is_staff=True)


def sign_in(guest, path="/accounts/login/"):
    client = signed_in(guest)
    client.post(path, {"username": "Mei", "password": "her password"})
    return client


@pytest.mark.parametrize("path", ["/accounts/login/", "/admin/login/"])
def test_signing_in_carries_the_games_along_but_no_score(guest, account, path):
    won = rigged(guest, ONE_PLAY, *WIN_AT_ONCE).game
    live, own = rigged(guest, ONE_PLAY, 3), rigged(account, ONE_PLAY, 3).game
    client = sign_in(guest, path)
    lobby = client.get("/").text
    assert all(words in lobby for words in ("已并入这个账号", "但不计积分"))
    assert all(game.get_absolute_url() in lobby for game in (live.game, own))
    history = client.get("/history/").text
    assert (won.get_absolute_url() in history, "游客时" in history) == (True, True)
    advance(live, WIN_AT_ONCE[1])  # from a copy that still takes it for scored
    player = Player.of(User.objects.get())
    assert (player.score, player.wins, LedgerEntry.objects.count()) == (1000, 0, 1)
    call_command("audit")


def test_the_seat_at_a_friends_table_comes_along_with_its_hand(guest, account):
    table = friends_game(new_user(), guest)
    client = sign_in(guest)
    assert "位置还在" in client.get("/").text
    assert seat_at(client, table.game) == 1
    assert Member.objects.get(index=1).user == account
    play_out(Table.load(table.game.pk))
    call_command("audit")


def test_an_account_keeps_its_deal_when_its_owner_comes_back_as_a_guest(guest, account):
    table = friends_game(new_user(), account)
    vanish(account)
    post(signed_in(guest), table.game.room, "join", nickname="Mei 2")
    client = sign_in(guest)
    play_out(Table.load(table.game.pk))
    assert account.seats.get().game == table.game
    assert client.get(f"/games/{table.game.slug}/").status_code == 200


def test_an_account_never_gets_a_second_hand_in_one_deal(guest, account):
    table = friends_game(account, guest, new_user())
    client = sign_in(guest)
    assert [seat.is_person for seat in Game.objects.get().seats.all()] == [True, False, True]
    assert seat_at(client, table.game) == 0


@pytest.mark.parametrize("is_away", [False, True])
def test_of_two_rooms_the_account_keeps_its_own_only_while_it_is_there(guest, account, is_away):
    own, guests = room_of(account), room_of(guest)
    if is_away:
        vanish(account)
    sign_in(guest)
    assert Member.objects.get().room == (guests if is_away else own)


def test_another_django_site_on_the_host_erases_nothing(client):
    client.post("/choices/", {"tier": "master"})
    assert all(name.startswith("ddz_") for name in client.cookies)
    client.cookies["sessionid"], client.cookies["csrftoken"] = "a" * 32, "b" * 32
    answer = client.get("/")
    assert answer.context["player"].tier == "master"
    assert "sessionid" not in answer.cookies
    stranger = Client()
    stranger.cookies["sessionid"] = "a" * 32
    assert "sessionid" not in stranger.get("/").cookies


def test_a_cookie_under_djangos_name_is_adopted(client, guest):
    rigged(guest, ONE_PLAY, *WIN_AT_ONCE)
    client.cookies["sessionid"] = session_of(guest)
    client.get("/help/")
    client.cookies["sessionid"] = "anothersites"
    assert client.get("/").context["player"].score == 1120


def test_a_sign_in_whose_merge_fails_leaves_the_browser_the_guests(guest, account):
    def fail(**event):
        raise OperationalError("deadlock detected")

    rigged(guest, ONE_PLAY, *WIN_AT_ONCE)
    browser, form = signed_in(guest), {"username": "Mei", "password": "her password"}
    browser.raise_request_exception = False
    guest_merged.connect(fail)
    try:
        assert browser.post("/accounts/login/", form).status_code == 500
    finally:
        guest_merged.disconnect(fail)
    browser.post("/accounts/login/", form)
    assert account.seats.count() == 1
