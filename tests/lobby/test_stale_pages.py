"""A page that another tab, or time, has overtaken says what is so."""

import re

import pytest
from playwright.sync_api import expect

from games.engine.moves import Leave
from games.models import Actor, Game
from games.replay.practice import start_practice
from games.tables.moves import submit
from games.tables.table import Table
from tests.support.browsers import button, sit
from tests.support.deals import ONE_PLAY
from tests.support.games import WIN_AT_ONCE, advance, friends_game, new_user, rigged

pytestmark = pytest.mark.django_db(transaction=True)


def test_starting_from_a_stale_lobby_says_that_the_game_is_not_new(visit, slow_server, user):
    page = visit(user, on=slow_server)
    page.goto("/")
    table = rigged(user)
    button(page, "开始游戏").click()
    expect(page.locator(".notice")).to_contain_text("没有另开新局")
    assert page.url.endswith(table.game.get_absolute_url())


def test_playing_again_after_another_tab_has_starts_a_game_that_can_be_checked(
    visit, slow_server, user
):
    table = rigged(user, ONE_PLAY, *WIN_AT_ONCE)
    tabs = [visit(user, on=slow_server) for _ in range(2)]
    for tab in tabs:
        sit(tab, table)
    for tab in tabs:
        with tab.expect_navigation():
            button(tab, "再来一局").click()
        sit(tab)
        expect(tab.locator(".notice")).to_have_count(0)
        game = Game.objects.get(outcome="under_way")
        submit(Table.load(game.pk), 0, Leave(), Actor.PLAYER)
    tab.goto(f"/games/{game.slug}/shuffle/")
    expect(tab.locator('[data-outcome="same"]')).to_be_visible()


def test_playing_again_keeps_the_page_with_its_address_back_and_reload_right(
    visit, slow_server, user
):
    page = visit(user, on=slow_server)
    page.goto("/help/")
    sit(page, submit(rigged(user), 0, Leave(), Actor.PLAYER))
    button(page, "记录").click()  # which leaves a second entry in the history
    page.keyboard.press("Escape")
    Game.objects.all().delete()  # the last game is not needed
    page.evaluate("window.isSamePage = true")
    button(page, "再来一局").click()
    expect(page.locator("#hand .held")).to_have_count(17)
    expect(page.locator(".result")).to_have_count(0)
    address = slow_server.url + Game.objects.get().get_absolute_url()
    button(page, "设置").click()
    page.evaluate("history.back()")
    expect(page.locator("dialog[open]")).to_have_count(0)
    assert (page.url, page.evaluate("isSamePage")) == (address, True)
    page.reload()
    expect(page.locator("#hand .held")).to_have_count(17)
    page.go_back()
    page.wait_for_url("**/help/")


def test_a_request_about_a_deleted_game_says_that_it_is_gone(visit, slow_server, user):
    page = visit(user, on=slow_server, expected=["404"])
    game = start_practice(rigged(user, ONE_PLAY, *WIN_AT_ONCE).seats[0], 0)
    sit(page, advance(Table.load(game.pk), *WIN_AT_ONCE))
    game.delete()
    page.locator("#again").click()
    expect(page.locator(".notice")).to_contain_text("已经不存在了")


def test_the_clock_starts_again_for_a_landlord_who_doubles_and_then_leads(visit):
    users = [new_user() for _ in range(3)]
    table = friends_game(*users, clock=30, doubling=True)
    landlord = table.seats[table.state.turn]
    table = advance(table, 3, 1)
    page, peasant = visit(landlord.user), visit(table.seats[table.state.turn].user)
    for one in (page, peasant):
        sit(one, table)
    button(peasant, "加倍").click()
    expect(page.locator(".clock.at-me")).to_have_text("28")
    button(page, "不加倍").click()
    expect(page.locator("#play")).to_be_visible()
    expect(page.locator(".clock.at-me")).to_have_text(re.compile("30|29"))
