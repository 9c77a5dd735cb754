"""At a friends' table, people are asked and told, and a second tap leaves nobody out."""

import pytest
from playwright.sync_api import expect

from games.models import Game
from tests.support.browsers import button, middle, sit
from tests.support.games import friends_game, new_user, play_out, room_of

from .support import post_to, refresh, vanish

pytestmark = pytest.mark.django_db(transaction=True)
LONG_NAME = "住在三单元五楼爱打牌的王奶奶和她的小花猫"


def test_a_friend_in_a_new_browser_gets_their_hand_back_and_is_told_of_removal(visit):
    host, friend = new_user("老王"), new_user("小红")
    table = friends_game(host, friend, clock=0)
    vanish(friend)
    page, new = visit(host, size="phone"), visit(size="phone", expected=["409"])
    sit(page, table)
    new.goto(table.game.room.get_absolute_url())
    new.get_by_label("你的昵称").fill("小红")
    button(new, "入座").click()
    expect(new.locator("#notices")).to_contain_text("找回原来的位置")
    button(new, "我是小红").click()
    expect(new.locator(".seating")).to_contain_text("正在等老王确认")
    button(page, "是本人").click()
    sit(new)
    expect(new.locator("#hand .card")).to_have_count(17)
    expect(button(page, "是本人")).to_be_hidden()

    page.on("dialog", lambda question: question.accept())
    button(page, "房间").click()
    button(page, "请离").click()
    expect(new.locator("#room_notice")).to_contain_text("你已被房主请离")


@pytest.mark.parametrize("size", ["small", "sideways"])
def test_at_the_result_a_second_tap_starts_nothing_and_a_seat_can_be_freed(visit, size):
    host, reader, gone = new_user("老王"), new_user("小红"), new_user("小刚")
    table = play_out(friends_game(host, reader, gone))
    page, replay = visit(host, size=size), visit(reader, size=size)
    replay.goto(table.game.get_absolute_url())
    vanish(gone)
    sit(page, table)
    button(page, "空出座位").click()
    expect(page.locator(".roster li")).to_have_count(2)

    button(page, "再来一局").click(trial=True)
    spot = middle(button(page, "再来一局"))
    page.mouse.click(**spot)
    button(page, "不等了，开始").click(trial=True)  # it has settled, and would take a tap
    page.mouse.click(**spot)
    expect(replay.locator("#room_notice")).to_contain_text("大家在等你")
    assert Game.objects.count() == 1
    expect(button(page, "已准备")).to_be_in_viewport(ratio=1)
    button(page, "不等了，开始").click()
    expect(replay.locator("#room_notice")).to_contain_text("这局没有你")


def test_a_host_whose_page_is_frozen_keeps_their_seat_and_has_their_role_back(visit):
    users = new_user("老王"), new_user("小红"), new_user("小刚")
    room, host, friend = room_of(*users), visit(users[0]), visit(users[1])
    for page in (host, friend):
        page.goto(room.get_absolute_url())
    debugger = host.context.new_cdp_session(host)  # stops its timers, as locking a phone does
    debugger.send("Debugger.enable")
    debugger.send("Debugger.pause")
    expect(friend.locator(".seating")).to_contain_text("暂时由小红代管")
    for user in (users[0], users[2]):
        vanish(user, seconds=200)
    refresh(friend)
    expect(friend.locator("#managing")).to_contain_text("小刚好像已经走了")
    expect(button(friend, "空出座位")).to_have_count(1)
    debugger.send("Debugger.resume")
    expect(friend.locator(".seating")).not_to_contain_text("代管")
    expect(host.locator(".places .me")).to_contain_text("房主")


def test_the_waiting_room_has_a_mute_that_lasts(visit, server, user):
    friend = new_user("小红")
    room, page = room_of(user, friend), visit(user)
    page.goto(room.get_absolute_url())
    page.get_by_label("屏蔽所有人的消息").check()
    page.reload()
    post_to(server, friend, room, "say", phrase="hello")
    phrase = page.get_by_text("小红：大家好！")
    expect(phrase).to_be_attached()
    expect(phrase).to_be_hidden()
    page.get_by_label("屏蔽所有人的消息").uncheck()
    expect(phrase).to_be_visible()


def test_a_long_name_is_neither_cut_nor_squeezed(visit):
    user = new_user(LONG_NAME)
    game, page = play_out(friends_game(user)).game, visit(user, size="small")
    for address in (game.room.get_absolute_url(), game.match.get_absolute_url()):
        page.goto(address)
        name = page.locator("main").get_by_text(LONG_NAME, exact=True).first
        assert name.evaluate("name => name.scrollWidth <= name.clientWidth")
    page.evaluate("""() => {
      window.written = [];
      CanvasRenderingContext2D.prototype.fillText = function (text, x, y, room = Infinity) {
        written.push({ text, isSqueezed: this.measureText(text).width > room });
      };
    }""")
    button(page, "存成图片").click()
    written = page.evaluate("written")
    assert LONG_NAME in "".join(piece["text"] for piece in written)
    assert not any(piece["isSqueezed"] for piece in written)
