"""Who is waited for, for how long, and what they are told."""

from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from games.friends.models import Member, Room
from games.models import Game
from tests.support.games import friends_game, new_user, play_out, room_of, signed_in

from .support import panel, post, result_panel, seated, vanish

pytestmark = pytest.mark.django_db


def wait(seconds):
    Member.objects.update(ready_at=timezone.now() - timedelta(seconds=seconds))


def notice(user):
    return panel(user, Room.objects.get(), "room_notice").strip()


def test_a_host_in_another_app_keeps_their_seat_for_five_minutes_and_their_role(client, user):
    second, third = new_user(), new_user()
    room = room_of(user, second, third)
    vanish(user, seconds=290)
    assert post(client, room, "join", nickname="A").status_code == 409
    for other in (second, third):
        post(signed_in(other), room, "free-seat", id=user.member.pk)
    back = signed_in(user).get(room.get_absolute_url()).context
    assert (back["me"].is_seated, back["host"]) == (True, back["me"])


def test_only_the_host_frees_a_seat_sooner(me, user):
    second, away = new_user(), new_user()
    room = room_of(user, second, away)
    for seconds, browser in ((20, me), (290, signed_in(second))):
        vanish(away, seconds)
        post(browser, room, "free-seat", id=away.member.pk)
        assert away in seated(room)
    post(me, room, "free-seat", id=away.member.pk)
    assert seated(room) == [user, second]


def test_someone_who_sat_down_during_a_deal_waits_30_s_from_its_end(client, user):
    table = friends_game(user, new_user())
    room = table.game.room
    post(client, room, "join", nickname="A")
    wait(100)
    play_out(table)
    assert post(client, room, "ready", start="yes").status_code == 403
    wait(31)
    post(client, room, "ready", start="yes")
    assert Game.objects.count() == 2


def test_someone_who_has_just_been_seated_gets_their_30_s(user):
    friend, watcher = new_user(), new_user()
    room = room_of(user, friend)
    post(signed_in(watcher), room, "join", nickname="A", watch="yes")
    wait(100)
    post(signed_in(watcher), room, "queue", wanted="yes")
    assert post(signed_in(friend), room, "ready", start="yes").status_code == 403


def test_the_next_deal_starts_if_all_became_ready_during_the_last(me, user):
    table, newcomer = friends_game(user), new_user()
    post(me, table.game.room, "queue", wanted="no")
    post(signed_in(newcomer), table.game.room, "join", nickname="A")
    play_out(table)
    assert Game.objects.get(outcome="under_way") == newcomer.seats.get().game
    assert "这局没有你" in result_panel(user, table.game)  # and sees the result


@pytest.mark.parametrize("is_here", [True, False])
def test_housekeeping_starts_the_deal_that_waited_unless_nobody_is_there(me, user, is_here):
    gone = new_user()
    room = play_out(friends_game(user, gone)).game.room
    post(me, room, "ready")
    vanish(gone, seconds=1900)
    if not is_here:
        vanish(user, seconds=1000)
    call_command("tidy")
    assert Game.objects.count() == 1 + is_here


def test_in_the_waiting_room_the_host_can_be_ready_without_leaving_anyone_out(me, user):
    room = play_out(friends_game(user, new_user())).game.room
    assert 'name="start"' not in me.get(room.get_absolute_url()).text
    post(me, room, "ready")
    assert "不等了，开始" in me.get(room.get_absolute_url()).text


def test_other_pages_say_that_friends_wait_and_that_they_have_started(me, user):
    friend = new_user()
    room = play_out(friends_game(user, friend)).game.room
    assert notice(friend) == ""
    post(me, room, "ready")
    assert "大家在等你" in notice(friend)
    post(me, room, "ready", start="yes")
    assert "这局没有你" in notice(friend)


def test_only_someone_who_was_removed_is_told_so(me, user):
    removed, leaver = new_user(), new_user()
    table = friends_game(user, removed, leaver)
    post(me, table.game.room, "remove", id=removed.member.pk)
    post(signed_in(leaver), table.game.room, "leave")
    assert ("请离" in notice(removed), "请离" in notice(leaver)) == (True, False)
    reloaded = signed_in(removed).get(table.game.get_absolute_url(), follow=True).text
    assert ("10 分钟后才能再进" in reloaded, "入座<" in reloaded) == (True, False)


@pytest.mark.parametrize(
    ("people", "has_landlord", "warning", "outcomes"),
    [
        (2, True, "由电脑替你打", {"under_way"}),
        (1, True, "算你这一方输", {"landlord", "peasants"}),
        (1, False, "不计分", {"abandoned"}),
    ],
)
def test_leaving_does_what_its_warning_says(me, user, people, has_landlord, warning, outcomes):
    table = friends_game(user, *(new_user() for _ in range(people - 1)))
    if has_landlord:
        play_out(table, until=lambda state: state.landlord is not None)
    assert warning in me.get(table.game.get_absolute_url()).text
    post(me, table.game.room, "leave")
    assert Game.objects.get().outcome in outcomes
