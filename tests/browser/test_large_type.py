"""Switching 大字. How each page looks with it is checked in test_layout.py."""

import pytest
from playwright.sync_api import expect

from accounts.models import User
from tests.support.browsers import OUTAGE, button, sit

pytestmark = pytest.mark.django_db(transaction=True)


def test_it_is_offered_to_a_visitor_lasts_and_is_switched_off_in_the_settings(visit):
    page = visit(size="small", expected=OUTAGE)
    switch, text = page.get_by_role("checkbox", name="大字"), page.locator("body")
    page.goto("/")
    expect(switch).to_be_in_viewport(ratio=1)
    with page.expect_response("**/large-type/"):
        switch.tap()
    expect(text).to_have_css("font-size", "20px")
    assert not User.objects.exists()

    button(page, "开始游戏").tap()
    sit(page)
    expect(text).to_have_css("font-size", "20px")
    expect(page.locator("#counter")).to_be_hidden()
    button(page, "记录").tap()
    expect(page.locator("#moves .counter")).to_be_visible()
    button(page, "关闭").tap()

    button(page, "设置").tap()
    page.context.set_offline(True)
    switch.tap()
    expect(page.locator("#notices")).to_contain_text("再试")
    expect(switch).to_be_checked()
    expect(text).to_have_css("font-size", "20px")
    page.context.set_offline(False)
    with page.expect_response("**/large-type/"):
        switch.tap()
    expect(text).to_have_css("font-size", "16px")
    page.reload()
    expect(text).to_have_css("font-size", "16px")
