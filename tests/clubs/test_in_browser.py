"""A first-time organiser makes a club on a phone, and sees it fill in without reloading."""

import pytest
from playwright.sync_api import expect

from games.clubs.models import ClubMember
from tests.support.browsers import SIZES, button
from tests.support.looks import check_page
from tests.support.puzzles import daily_game, short_day

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_club_is_made_joined_and_played_in(visit, open_tab):
    deal = short_day()[0]
    owner, friend = visit(size="phone"), visit(size="phone")
    owner.goto("/")
    owner.get_by_role("link", name="牌友圈", exact=True).click()
    owner.get_by_label("圈名").fill("<b>王家")
    button(owner, "建一个圈").click()
    link = owner.locator("#invite").inner_text()
    check_page(owner)
    friend.goto(link)
    friend.get_by_label("昵称", exact=True).fill("小红")
    button(friend, "加入").click()
    expect(owner.locator("#heading")).to_contain_text("成员 2")

    user = ClubMember.objects.get(nickname="小红").user
    table = daily_game(user, deal)
    tab = open_tab(table, user)
    tab.until(lambda screen: screen.my_turn)
    tab.send({"do": "play", "ply": table.ply, "cards": " ".join(table.state.hands[0])})
    expect(owner.locator("#today tbody")).to_contain_text("小红")
    button(owner, "复制成文字").click()
    expect(button(owner, "已复制")).to_be_visible()
    lines = owner.locator("#copied-lines").inner_text().splitlines()
    assert (lines[0], lines[2:]) == ("<b>王家", ["1. 小红 50"])
    owner.keyboard.press("Escape")
    button(owner, "存成图片").click()
    expect(owner.locator("#picture img")).not_to_have_js_property("naturalWidth", 0)
    check_page(owner)
    owner.keyboard.press("Escape")

    button(friend, "开一桌").click()
    expect(button(owner, "入座")).to_be_visible()
    check_page(owner, sizes=SIZES)
    button(owner, "入座").click()
    for page in (owner, friend):
        expect(page.locator(".places .portrait")).to_have_count(2)
        page.wait_for_load_state()  # closing a page that is still loading may hang Chromium
