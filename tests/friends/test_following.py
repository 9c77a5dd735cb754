"""看我的牌: a player shows their hand to a watcher, who sees no other and keeps quiet."""

import pytest
from playwright.sync_api import expect

from accounts.guests import merge_guest
from games.friends.membership import leave_room
from games.friends.models import Member, Room
from games.groups.models import PlaceRequest
from games.tables.table import Table
from tests.support.browsers import button, sit
from tests.support.games import friends_game, new_user, next_deal, play_out, signed_in
from tests.support.looks import check_page, check_table
from tests.support.screen import faces_in

from .support import panel, post, post_to, seat_at, vanish

pytestmark = pytest.mark.django_db


def act(user, room, action, **form):
    return post(signed_in(user), room, action, **form).status_code


def show(player, watcher, **form):
    member = Member.objects.get(user=watcher)
    return act(player, member.room, "show-hand", id=member.pk, **form)


def cards_seen(user, table):
    return set(faces_in(signed_in(user).get(table.game.get_absolute_url()).text))


def four():
    return [new_user(name) for name in ("爷爷", "奶奶", "二舅", "小明")]


def test_only_the_chosen_watcher_sees_the_hand_and_everyone_sees_that():
    _first, player, third, watcher = people = four()
    table = friends_game(*people, other := new_user())
    room = table.game.room
    assert show(player, third) == show(other, watcher) == show(watcher, player) == 409
    show(player, watcher)
    assert cards_seen(watcher, table) == set(table.state.hands[1])
    assert cards_seen(other, table) == set()
    for one in (third, other):
        assert "有人看牌" in signed_in(one).get(table.game.get_absolute_url()).text
        assert "在看奶奶的牌" in panel(one, room, "people")
    show(third, watcher, stop="yes")
    assert cards_seen(watcher, table)
    show(player, watcher, stop="yes")
    assert cards_seen(watcher, table) == set()


@pytest.mark.parametrize("escape", ["stopping", "leaving", "signing in"])
def test_whoever_has_seen_a_hand_sees_no_other_and_is_silent_until_the_deal_ends(escape):
    first, second, watcher = new_user(), new_user(), new_user(is_guest=True)
    table = friends_game(first, second, new_user(), watcher)
    room = table.game.room
    show(first, watcher)
    if escape == "stopping":
        show(watcher, watcher, stop="yes")
    elif escape == "leaving":
        leave_room(room, watcher)
        act(watcher, room, "join", nickname="又来了", watch="yes")
    else:
        merge_guest(watcher.pk, watcher := new_user())
    assert show(second, watcher) == 409
    assert cards_seen(watcher, table) <= set(table.state.hands[0])
    assert [act(one, room, "say", phrase="bomb") for one in (watcher, first)] == [403, 302]
    play_out(table)
    assert act(watcher, room, "say", phrase="nice") == 302


def test_whoever_held_or_saw_a_hand_gets_no_second_by_coming_back():
    first, leaver, lost, watcher = people = four()
    table = friends_game(*people)
    room = table.game.room
    show(first, watcher)
    for one in (leaver, watcher):
        leave_room(room, one)
    act(leaver, room, "join", nickname="奶奶", watch="yes")
    assert show(first, leaver) == 409
    vanish(lost)
    act(watcher, room, "old-place", nickname="二舅")
    act(first, room, "answer", id=PlaceRequest.objects.get().pk, agrees="yes")
    assert Member.objects.get(user=watcher).nickname == "二舅"
    assert seat_at(signed_in(watcher), table.game) is None


def test_it_lasts_from_deal_to_deal_until_the_player_gives_up_the_seat():
    player, *_, watcher = people = four()
    table = friends_game(*people)
    room = table.game.room
    show(player, watcher)
    play_out(table)
    table = next_deal(room)
    assert cards_seen(watcher, table) == set(table.state.hands[0])
    play_out(table)
    act(player, room, "queue", wanted="no")
    assert cards_seen(watcher, next_deal(room)) == set()
    assert act(watcher, room, "say", phrase="hello") == 302


@pytest.mark.django_db(transaction=True)
def test_an_open_page_gets_the_hand_at_once_and_no_other_hidden_card(server, open_tab):
    player, *_, watcher = people = four()
    table = friends_game(*people, clock=0)
    tabs = [open_tab(table, one) for one in people]
    assert tabs[3].until(lambda screen: True).hand == ()
    form = {"id": Member.objects.get(user=watcher).pk}
    post_to(server, player, table.game.room, "show-hand", **form)
    assert tabs[3].until(lambda screen: screen.hand).hand == table.state.hands[0]
    post_to(server, player, table.game.room, "show-hand", stop="yes", **form)
    tabs[3].until(lambda screen: not screen.hand)
    post_to(server, player, table.game.room, "show-hand", **form)
    tabs[3].until(lambda screen: screen.hand)
    refused = tabs[3].ask({"do": "bid", "ply": table.ply, "bid": 3})
    assert (refused["kind"], Table.load(table.game.pk).ply) == ("notice", table.ply)
    for tab in tabs[:3]:
        tab.send({"do": "autopilot", "on": True})
    tabs[3].until(lambda screen: screen.is_over)
    tabs[3].assert_saw_nothing_hidden(table.game, seat=0)


@pytest.mark.django_db(transaction=True)
def test_a_family_opens_a_table_by_its_preset_and_a_child_follows_a_hand(visit, slow_server):
    host, child = (visit(on=slow_server, size="small", reduced_motion="reduce") for _ in "12")
    host.goto("/friends/")
    host.get_by_role("radio", name="比赛局").check()
    host.get_by_text("头像、玩法和其他设置").click()
    expect(host.get_by_role("radio", name="6 局")).to_be_checked()
    host.get_by_role("radio", name="轮流上桌").check()
    expect(host.get_by_role("radio", name="比赛局")).not_to_be_checked()
    check_page(host)
    host.get_by_role("radio", name="家庭局").check()
    button(host, "开一桌").click()
    link, room = host.locator("#invite").inner_text(), Room.objects.get()
    assert (room.rotation, room.clock, room.match_length) == ("turns", 0, 0)
    for name in ("奶奶", "二舅"):
        post_to(slow_server, new_user(), room, "join", nickname=name)
    child.goto(link)
    child.get_by_label("你的昵称").fill("住在三单元五楼爱打牌的王奶奶家的小孙子")
    button(child, "排队上桌").click()
    button(host, "开始游戏").click()
    for page in (host, child):
        sit(page)

    expect(button(child, "聊天")).to_be_visible()
    button(host, "房间").click()
    button(host, "给 TA 看").click()
    expect(button(host, "不给看了")).to_be_visible()
    check_page(host)
    host.keyboard.press("Escape")
    expect(child.locator("#hand [data-card]")).to_have_count(17)
    expect(button(child, "聊天")).to_be_hidden()
    check_table(child, axe=True)
    check_table(host)
    child.locator("#watching button").click()
    button(child, "不看了").click()
    expect(host.get_by_text("有人看牌")).to_be_hidden()
