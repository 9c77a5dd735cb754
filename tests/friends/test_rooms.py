"""Between deals: starting, hosting, taking turns and talking."""

from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from games.friends.models import Member, Room
from games.models import Game, Seat
from tests.support.games import friends_game, new_user, next_deal, play_out, room_of, signed_in

from .support import panel, post, result_panel, seated, seen_by, vanish

pytestmark = pytest.mark.django_db


def test_the_next_deal_waits_until_all_are_ready_and_a_second_tap_changes_nothing(me, user):
    friend = new_user()
    room = play_out(friends_game(user, friend)).game.room
    post(me, room, "ready", "a" * 32)
    post(me, room, "ready", "b" * 32)
    assert Game.objects.count() == 1
    post(signed_in(friend), room, "ready", "c" * 32)
    assert Game.objects.get(outcome="under_way").client_seeds == ["a" * 32, "c" * 32]


def test_an_idle_host_holds_the_others_up_for_30_s_and_they_are_told_so(user):
    friend = new_user()
    room, theirs = room_of(user, friend), signed_in(friend)
    assert '在等阿明，<b data-seconds="30">' in theirs.get(room.get_absolute_url()).text
    Member.objects.update(ready_at=timezone.now() - timedelta(seconds=31))
    assert "还没准备：阿明" in theirs.get(room.get_absolute_url()).text
    post(theirs, room, "ready", start="yes")
    assert Seat.objects.exclude(user=None).get().user == friend


def test_while_the_host_is_away_another_stands_in_and_is_told_why(me, user):
    friend = new_user("小红")
    room, theirs = room_of(user, friend), signed_in(friend)
    assert post(theirs, room, "settings", clock=0).status_code == 403
    vanish(user, seconds=8)
    assert "阿明离线了，暂时由小红代管" in theirs.get(room.get_absolute_url()).text
    post(theirs, room, "settings", clock=0)
    assert Room.objects.get().clock == 0
    assert post(theirs, room, "remove", id=user.member.pk).status_code == 403
    assert me.get(room.get_absolute_url()).context["host"].name == "阿明"


def test_a_host_who_leaves_hands_over_and_the_last_one_closes(me, user):
    friend = new_user()
    table = friends_game(user, friend)
    room = table.game.room
    assert [post(me, room, "leave").url for _ in range(2)] == ["/", "/"]
    assert seen_by(friend, room)["me"].is_host
    assert Seat.objects.get(user=user).bot
    post(signed_in(friend), room, "settings", clock=120)
    assert Game.objects.get().clock == 120
    post(signed_in(friend), room, "leave")
    assert Game.objects.get().is_over
    assert me.get(room.get_absolute_url()).status_code == 404


def test_the_host_removes_someone_and_hands_the_table_over(me, user):
    second, third = new_user(), new_user()
    room = friends_game(user, second, third).game.room
    assert post(signed_in(second), room, "remove", id=third.member.pk).status_code == 403
    for _ in range(2):
        assert post(me, room, "remove", id=third.member.pk).status_code == 302
        assert post(me, room, "hand-over", id=second.member.pk).status_code == 302
    assert (seated(room), room.host().user) == ([user, second], second)
    assert Seat.objects.get(user=third).bot


def test_someone_who_was_removed_stays_out_for_ten_minutes(me, user):
    guest = new_user()
    room = room_of(user, guest)
    post(me, room, "remove", id=guest.member.pk)
    assert post(signed_in(guest), room, "join", nickname="又来了").status_code == 403
    room.places.update(left_at=timezone.now() - timedelta(minutes=11))
    post(signed_in(guest), room, "join", nickname="又来了")
    assert seated(room) == [user, guest]


def test_anyone_frees_the_seat_of_someone_who_has_gone_and_the_queue_moves_up(user):
    second, gone, watcher = new_user(), new_user(), new_user()
    room = room_of(user, second, gone, watcher)
    post(signed_in(watcher), room, "queue", wanted="yes")
    post(signed_in(second), room, "free-seat", id=gone.member.pk)
    assert gone in seated(room)
    vanish(gone, seconds=301)
    post(signed_in(second), room, "free-seat", id=gone.member.pk)
    assert seated(room) == [user, second, watcher]


def test_a_newcomer_does_not_jump_the_queue_for_a_gone_players_seat(user):
    second, gone, watcher = new_user(), new_user(), new_user()
    room = room_of(user, second, gone, watcher, rotation="turns")
    post(signed_in(watcher), room, "queue", wanted="yes")
    vanish(gone, seconds=301)
    post(signed_in(newcomer := new_user()), room, "join", nickname="新来的")
    assert seated(room) == [user, second, watcher]
    assert room.members.get(user=newcomer).queued_at


@pytest.mark.parametrize("rotation", ["stay", "loser"])
@pytest.mark.parametrize("waiting", [1, 2])
def test_losers_give_way_to_those_who_wait_if_the_host_chose_so(user, rotation, waiting):
    players, queue = [user, new_user(), new_user()], [new_user() for _ in range(waiting)]
    table = friends_game(*players, *queue, new_user(), rotation=rotation)
    room = table.game.room
    for watcher in queue:
        post(signed_in(watcher), room, "queue", wanted="yes")
    for seed in range(3):
        table = play_out(table, seed)
        losers = {seat.user for seat in table.seats if seat.change < 0}
        gave_way = set(players) - set(seated(room))
        assert gave_way <= losers
        assert len(gave_way) == (min(len(losers), waiting) if rotation == "loser" else 0)
        assert set(seated(room)) - set(players) == set(queue[: len(gave_way)])
        queue = [one.user for one in room.members.exclude(queued_at=None).order_by("queued_at")]
        players, table = seated(room), next_deal(room)
        assert [seat.user for seat in table.seats] == players


def test_a_loser_who_gives_way_is_told_so_and_follows_the_next_deal(user):
    waiting = new_user()
    table = friends_game(user, new_user(), new_user(), waiting, rotation="loser")
    post(signed_in(waiting), table.game.room, "queue", wanted="yes")
    game = play_out(table).game
    loser = Member.objects.get(index=None).user
    assert "下一局你旁观，排在第 1 位" in result_panel(loser, game)
    assert "不排了" not in result_panel(loser, game)
    following = next_deal(table.game.room).game
    assert result_panel(loser, game) == following.get_absolute_url()


def test_the_result_panel_says_who_is_ready_and_that_the_next_deal_has_started(me, user):
    friend, watcher = new_user("小红"), new_user()
    game = play_out(friends_game(user, friend, new_user(), watcher)).game
    post(me, game.room, "ready")
    assert "大家在等你" in result_panel(friend, game)
    post(me, game.room, "ready", start="yes")
    assert "这局没有你" in result_panel(friend, game)
    following = Game.objects.get(outcome="under_way").get_absolute_url()
    assert result_panel(user, game) == result_panel(watcher, game) == following


def test_other_pages_say_when_their_player_has_been_dealt_in(me, user):
    friend = new_user()
    room, theirs = room_of(user, friend), signed_in(friend)
    assert room.socket_address in theirs.get("/").text
    post(me, room, "ready", start="yes")
    assert Game.objects.get().get_absolute_url() in panel(friend, room, "room_notice")


def test_the_waiting_room_shows_arrivals_and_phrases_and_says_when_one_is_refused(me, user):
    friend = new_user("小红")
    room = room_of(user, friend)
    assert seen_by(user, room)["lines"] == [("小红来了", True)]
    assert post(me, room, "say", phrase="anything").status_code == 400
    answers = [post(me, room, "say", phrase="slow") for _ in range(4)]
    assert [answer.status_code for answer in answers] == [302, 302, 302, 429]
    assert "太快" in answers[-1].text
    assert "阿明：快点吧" in signed_in(friend).get(room.get_absolute_url()).text


def test_a_full_server_turns_a_new_deal_away(me, user, settings):
    room, settings.MAX_TABLES = room_of(user), 0
    assert post(me, room, "ready", start="yes").status_code == 503
    assert not Game.objects.exists()


def test_a_deserted_table_closes_by_itself(user):
    friends_game(user, new_user())
    lively = room_of(new_user())
    for member in Member.objects.exclude(room=lively):
        vanish(member.user, seconds=31 * 60)
    call_command("tidy")
    assert list(Room.objects.filter(is_open=True)) == [lively]
    assert Game.objects.get().is_over
    call_command("audit")


@pytest.mark.parametrize("count", [4, 5, 7])
def test_those_who_take_turns_all_play_as_often(count):
    people = [new_user() for _ in range(count)]
    table = friends_game(*people[:3], rotation="turns")
    room = table.game.room
    for one in people[3:]:
        post(signed_in(one), room, "join", nickname=one.username)
    for deal in range(count):
        play_out(table, deal)
        played = [one.seats.count() for one in people]
        assert max(played) - min(played) <= 1
        table = next_deal(room)
    assert played == [3] * count
