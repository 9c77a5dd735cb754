"""Typed hands, the links that pages hand out, and a daily page that is left open."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.daily.models import DailyTry
from tests.support.browsers import button, sit
from tests.support.puzzles import AT_ONCE, daily_game, short_day

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_typed_hand_stays_readable_and_its_link_survives_a_chat(visit):
    page = visit(size="small")
    page.goto("/puzzles/own/")
    mine = page.get_by_role("textbox", name="我的牌")
    height = mine.bounding_box()["height"]
    for key in ["大王", "小王", *"2222AAAAKKKK", *["10"] * 4]:
        button(page, key).click()
    assert mine.bounding_box()["height"] == height  # or the keys would move under the finger
    mine.fill(mine.input_value() * 2)
    assert mine.evaluate("e => e.scrollHeight <= e.clientHeight && e.scrollWidth <= e.clientWidth")
    page.get_by_role("textbox", name="下家").fill("对3")
    mine.fill("4-8")
    mine.press("Enter")
    expect(page.locator("#verdict")).to_contain_text("「4 8」，也可能是「4 5 6 7 8」")
    expect(page.locator("#own[data-busy]")).to_have_count(0)
    mine.fill("三K")
    mine.press("Enter")
    expect(page.locator("#page-link")).to_contain_text("mine=KKK&next=33")
    expect(page).to_have_url(link := page.locator("#page-link").inner_text())
    page.goto(link + ")。")
    expect(page.locator("#verdict h2")).to_have_text("能赢")
    assert page.url == link


def test_a_replays_link_and_address_name_the_same_step(visit, user):
    page = visit(user)
    page.goto(daily_game(user, short_day()[0], AT_ONCE).game.get_absolute_url() + "?step=1")
    button(page, "分享").click()
    expect(page.locator("#shared-link")).to_have_text(page.url)
    page.keyboard.press("Home")
    expect(page.locator("#shared-link")).not_to_contain_text("step")
    expect(page.locator("#shared-link")).to_have_text(page.url)


def test_yesterdays_open_page_leads_to_today_where_the_paused_deal_waits(visit, user):
    today = timezone.localdate()
    yesterday = today - timedelta(1)
    deals = short_day(yesterday)
    page = visit(user, size="phone")
    page.goto("/daily/")
    paused = daily_game(user, deals[2])
    # The server's clock can't be moved, so the button is set back to what it was yesterday.
    page.route(
        f"**/daily/{today}/play/",
        lambda route: route.continue_(url=route.request.url.replace(str(today), str(yesterday))),
    )
    button(page, "开始第 1 局").click()
    expect(page.locator("#notices")).to_contain_text("新的一天")
    assert DailyTry.objects.count() == 1
    page.get_by_role("link", name="接着打").click()
    sit(page)
    assert paused.game.slug in page.url
