"""Nobody can hold up a friends' table without the screen saying who, and what will happen."""

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.friends.models import Room
from games.models import Action, Game, Seat
from tests.support.browsers import OUTAGE, button, sit
from tests.support.games import friends_game, new_user, next_deal, play_out, room_of, signed_in
from tests.support.servers import wait_until

from .support import post, post_to

pytestmark = pytest.mark.django_db(transaction=True)
QUICK_CLOCKS = {"DDZ_CLOCK_SCALE": 0.1}


def people(*names):
    return [new_user(name) for name in names]


def test_a_deal_whose_players_have_all_gone_ends_and_the_next_friend_plays(visit, new_server):
    host, second = people("老王", "小红")
    with new_server(**QUICK_CLOCKS) as server:
        table = friends_game(host, second)
        waiting = visit(on=server, expected=OUTAGE)
        waiting.goto(table.game.room.get_absolute_url())
        button(waiting, "入座").click()
        expect(waiting.locator(".result")).to_be_visible(timeout=60_000)
        button(waiting, "不等了，开始").click()
        expect(waiting.locator("#hand .card")).to_have_count(17)


def test_when_the_host_closes_the_page_a_friend_is_told_and_takes_over(visit):
    users = people("老王", "小红")
    room = room_of(*users)
    host, friend = map(visit, users)
    for page in (host, friend):
        page.goto(room.get_absolute_url())
    expect(friend.locator(".seating")).to_contain_text("在等老王")
    host.close()
    expect(friend.locator(".seating")).to_contain_text("老王离线了，暂时由小红代管")
    friend.get_by_role("radio", name="60 秒").check()
    wait_until(lambda: Room.objects.get().clock == 60)
    button(friend, "开始游戏").click()
    sit(friend)


def test_an_idle_host_blocks_neither_the_deal_nor_a_turn(visit, new_server):
    users = people("老王", "小红", "小刚")
    room = room_of(*users, clock=0)
    with new_server(**QUICK_CLOCKS) as server:
        pages = [visit(user, on=server, expected=OUTAGE) for user in users]
        for page in pages:
            page.goto(room.get_absolute_url())
        button(pages[1], "不等了，开始").click()
        for page in pages:
            sit(page)
        expect(pages[0].locator("#watching")).to_be_visible()
        expect(pages[0].locator("#hint-line")).to_contain_text("可以催一下")
        button(pages[0], "催一下").click()
        expect(pages[0].locator(".seat", has_text="托管")).to_be_visible()


def test_after_a_restart_a_sleeping_phone_gets_one_turns_time_and_no_more(visit, new_server):
    users = people("老王", "小红", "小刚")
    table = friends_game(*users)
    with new_server(DDZ_CLOCK_SCALE=0.2) as server:
        page = visit(users[table.state.turn - 1], on=server, expected=OUTAGE)
        sit(page, table)
        server.kill()
        killed = timezone.now()
        server.start()
        restarted = timezone.now()
        Seat.objects.update(autopilot=False)
        expect(page.locator(".clock")).to_be_visible()
        wait_until(lambda: Action.objects.filter(at__gt=restarted).exists(), seconds=20)
    assert Game.objects.get().clock_from > killed


def test_a_tab_on_the_previous_deal_buys_no_time_and_learns_of_the_present_one(visit):
    users = people("老王", "小红", "小刚")
    old = play_out(friends_game(*users))
    present = next_deal(old.game.room).game
    page = visit(users[0])
    for _ in range(2):
        page.goto(f"/games/{old.game.slug}/table/")
        page.wait_for_url(f"**{present.get_absolute_url()}")
    assert Game.objects.get(pk=present.pk).clock_from == present.clock_from


def test_a_friend_who_sits_down_again_elsewhere_keeps_their_tally(visit):
    host, friend, other = people("老王", "小红", "小刚")
    table = play_out(friends_game(host, friend))
    room, page = table.game.room, visit(friend)
    page.goto(room.get_absolute_url())
    button(page, "离开这桌").click()
    page.locator(".lobby").wait_for()
    post(signed_in(other), room, "join", nickname="小刚")
    page.goto(room.get_absolute_url())
    button(page, "入座").click()
    expect(page.locator(".places li").last).to_contain_text(f"累计 {table.seats[1].change:+}")
    assert sum(map(int, page.locator(".seating b:not([data-seconds])").all_inner_texts())) == 0


def test_leaving_over_a_slow_line_ends_in_the_lobby(visit):
    host, friend = people("老王", "小红")
    room, page, held, frames = room_of(host, friend), visit(friend), [], []
    page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda text: frames.append(text))
    )
    page.goto(room.get_absolute_url())
    page.route("**/leave/", lambda route: held.append((route, route.fetch())))
    button(page, "离开这桌").click()
    while not any('"go"' in frame for frame in frames):  # the socket says so before the answer
        page.wait_for_timeout(50)
    page.wait_for_timeout(500)
    route, response = held[0]
    route.fulfill(response=response)
    expect(page.locator(".lobby")).to_be_visible()


def test_a_player_in_a_game_against_bots_learns_that_they_were_dealt_in(visit, server):
    host, friend = people("老王", "小红")
    room, page = room_of(host, friend), visit(friend, size="phone")
    page.goto("/")
    button(page, "开始游戏").click()
    sit(page)
    post_to(server, host, room, "ready", start="yes")
    page.get_by_role("link", name="去打牌").click()
    button(page, "房间").click()
    button(page, "复制链接").click()
    expect(button(page, "已复制")).to_be_visible()


def test_start_is_in_view_on_a_phone_held_sideways(visit, user):
    page = visit(user, size="sideways")
    page.goto(room_of(user, *people("小红", "小刚", "奶奶")).get_absolute_url())
    expect(button(page, "开始游戏")).to_be_in_viewport(ratio=1)
