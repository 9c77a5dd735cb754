"""Lines that die without a word, and proxies that fail."""

import pytest
from playwright.sync_api import expect

from games.friends.models import Member
from tests.support.browsers import OUTAGE, sit, state, take_turn
from tests.support.deals import BOMB_AND_RUN
from tests.support.games import friends_game, new_user, rigged, room_of

pytestmark = pytest.mark.django_db(transaction=True)
TEN_SECONDS = 10_000 + 3_000  # and what a busy test machine may add


def test_both_ends_and_the_friends_notice_a_silent_line_and_it_mends_itself(visit, relay):
    users = [new_user() for _ in range(3)]
    table = friends_game(*users, clock=0)
    silent, friend = visit(users[1], on=relay, expected=OUTAGE), visit(users[0])
    for page in (silent, friend):
        sit(page, table)
    expect(friend.locator("#seat_right")).not_to_contain_text("离线")
    relay.fall_silent()
    expect(friend.locator("#seat_right")).to_contain_text("离线", timeout=TEN_SECONDS)
    expect(silent.locator("#connection")).to_be_visible(timeout=4000)
    expect(silent.locator("#hint-line")).to_contain_text("还没连上")
    relay.come_back()
    expect(silent.locator("#connection")).to_be_hidden()
    expect(friend.locator("#seat_right")).not_to_contain_text("离线")
    assert not Member.objects.get(user=users[1]).is_away


def test_a_page_that_comes_into_view_doubts_its_line_at_once(visit, relay, user):
    page = visit(user, on=relay, expected=OUTAGE)
    page.clock.install()
    sit(page, rigged(user, BOMB_AND_RUN, 3))
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    relay.fall_silent()
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    page.clock.run_for(1500)
    assert page.locator("#connection").is_visible()
    relay.come_back()
    page.clock.resume()
    sit(page)
    take_turn(page, state(page))


def test_a_proxys_502_leaves_no_lasting_error(visit, relay, user):
    expected = [*OUTAGE, "502"]
    room, lobby, table = (visit(user, on=relay, expected=expected) for _ in range(3))
    room.goto(room_of(user).get_absolute_url())
    lobby.goto("/")
    sit(table, rigged(user))
    relay.is_bad_gateway = True
    relay.drop_connections()
    with lobby.expect_response(lambda response: response.status == 502):
        lobby.get_by_role("radio", name="高手场").click()
    expect(lobby.locator(".notice")).to_contain_text("没有回应")
    expect(lobby.get_by_role("radio", name="新手场")).to_be_checked()
    expect(table.locator("#connection")).to_be_visible()
    relay.is_bad_gateway = False
    expect(table.locator("#connection")).to_be_hidden()
    for page in (room, lobby, table):
        expect(page.locator(".notice")).to_have_count(0)
