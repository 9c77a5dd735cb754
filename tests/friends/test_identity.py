"""A name proves nothing: who has which seat, role and row of the scoreboard."""

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.test import Client

from accounts.guests import merge_guest
from games.friends.models import Match, Member
from games.groups.models import PlaceRequest
from games.models import Game
from tests.support.games import friends_game, new_user, next_deal, play_out, room_of, signed_in

from .support import panel, post, seat_at, seated, seen_by, vanish

pytestmark = pytest.mark.django_db


def ask(browser, room, owner):
    return post(browser, room, "old-place", nickname=owner.places.get().nickname)


def answer(user, room, **form):
    return post(signed_in(user), room, "answer", id=PlaceRequest.objects.last().pk, **form)


def is_asked(user):
    return "是本人吗" in panel(user, Member.objects.get(user=user).room, "room_notice")


def rows(match):
    return sorted((str(one), one.total) for one in match.standings.all())


@pytest.mark.parametrize("has_left", [False, True])
def test_joining_under_an_absent_hosts_name_gets_nothing_of_theirs(client, me, user, has_left):
    room = play_out(friends_game(user, new_user())).game.room
    vanish(user, seconds=1000)
    if has_left:
        post(me, room, "leave")
    refused = post(client, room, "join", nickname="阿明")
    assert (refused.status_code, "找回原来的位置" in refused.text) == (409, True)
    assert room.members.count() == 2 - has_left
    assert "我是阿明" in client.get(room.get_absolute_url()).text


def test_the_host_in_a_new_browser_is_let_back_by_the_longest_standing_other(client, me, user):
    second, third = new_user("小红"), new_user()
    first = play_out(friends_game(user, second, third))
    room = first.game.room
    under_way = next_deal(room).game
    assert ask(client, room, user).status_code == 409  # they are still here
    vanish(user)
    for _ in range(2):
        ask(client, room, user)
    assert "正在等小红确认你是阿明" in client.get(room.get_absolute_url()).text
    assert (is_asked(second), is_asked(third)) == (True, False)
    assert ask(Client(), room, user).status_code == 409
    assert answer(third, room, agrees="yes").status_code == 403
    answer(second, room, agrees="yes")

    mine = seen_by(Member.objects.get(index=0).user, room)["me"]
    assert (mine.name, mine.is_host, mine.total) == ("阿明", True, first.seats[0].change)
    assert seat_at(client, under_way) == 0
    assert me.get(under_way.get_absolute_url(), follow=True).status_code == 403
    assert user.seats.get().game == first.game  # the old identity keeps its history
    assert (len(rows(first.game.match)), is_asked(second)) == (3, False)


@pytest.mark.parametrize("has_left", [False, True])
def test_someone_who_came_after_the_owner_was_last_seen_cannot_answer(client, me, user, has_left):
    friend, stranger = new_user(), new_user()
    room = play_out(friends_game(user, friend)).game.room
    for absent in (user, friend):
        vanish(absent)
    if has_left:
        post(me, room, "leave")
    post(signed_in(stranger), room, "join", nickname="路人")
    ask(client, room, user)
    assert answer(stranger, room, agrees="yes").status_code == 403
    assert (is_asked(stranger), is_asked(friend)) == (False, True)


def test_a_no_is_told_and_cannot_be_asked_again_at_once(client, user):
    friend = new_user()
    room = room_of(user, friend)
    vanish(friend)
    ask(client, room, friend)
    answer(user, room)
    assert "没有同意" in client.get(room.get_absolute_url()).text
    assert ask(client, room, friend).status_code == 403
    answer(user, room, agrees="yes")  # a second tap, on the other button
    assert (seated(room), is_asked(user)) == ([user, friend], False)


def test_a_request_lapses_when_the_owner_comes_back(client, user):
    friend = new_user()
    room = room_of(user, friend)
    vanish(friend)
    ask(client, room, friend)
    signed_in(friend).get(room.get_absolute_url())
    answer(user, room, agrees="yes")
    assert seated(room) == [user, friend]


def test_a_place_that_was_left_comes_back_with_its_tally_and_its_scoreboard(client, user):
    friend = new_user("小红")
    table = play_out(friends_game(user, friend))
    room = table.game.room
    post(signed_in(friend), room, "leave")
    ask(client, room, friend)
    answer(user, room, agrees="yes")
    mine = client.get(room.get_absolute_url()).context["me"]
    assert (mine.name, mine.is_seated, mine.total) == ("小红", True, table.seats[1].change)
    post(client, room, "leave")
    assert client.get(table.game.match.get_absolute_url()).status_code == 200


@pytest.mark.parametrize("together", [False, True])
def test_a_guest_who_signs_in_to_an_account_of_the_same_match_keeps_a_row(me, user, together):
    guest = new_user("小红", is_guest=True)
    game = play_out(friends_game(user, new_user(), *[guest] * together)).game
    post(me, game.room, "leave")
    post(signed_in(guest), game.room, "join", nickname="小红")
    play_out(next_deal(game.room), 1)
    before = rows(game.match)
    merge_guest(guest.pk, user)
    assert rows(game.match) == before
    assert seen_by(user, game.room)["me"].total == dict(before)["小红"]


def test_deleted_accounts_lose_their_names_but_keep_a_row_each(user):
    others = new_user(), new_user()
    table = play_out(friends_game(user, *others))
    for other in others:
        other.delete()
    names = ["阿明", "已注销玩家", "已注销玩家"]
    changes = [seat.change for seat in table.seats]
    assert rows(table.game.match) == sorted(zip(names, changes, strict=True))


@pytest.mark.django_db(transaction=True)
@pytest.mark.slow
def test_a_match_stored_by_nickname_keeps_its_totals(user):
    old_browser, renamed = new_user("Bo"), new_user("Cy")
    room = play_out(friends_game(user, old_browser, renamed)).game.room
    for leaver in (old_browser, renamed):
        post(signed_in(leaver), room, "leave")
    new_browser = new_user()
    post(signed_in(new_browser), room, "join", nickname="not yet Bo")
    post(signed_in(renamed), room, "join", nickname="Cyril")
    play_out(next_deal(room), 1)
    new_browser.seats.update(nickname="BO")
    Member.objects.filter(user=new_browser).update(nickname="BO")
    totals = [sum(game.seats.get(index=n).change for game in Game.objects.all()) for n in range(3)]

    latest = MigrationExecutor(connection).loader.graph.leaf_nodes()
    MigrationExecutor(connection).migrate([("games", "0011_fill_daily_answers_and_zones")])
    MigrationExecutor(connection).migrate(latest)

    assert rows(Match.objects.get()) == sorted(zip(["阿明", "BO", "Cyril"], totals, strict=True))
    assert seen_by(new_browser, room)["me"].total == totals[1]
    call_command("audit")
