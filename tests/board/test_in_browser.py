import pytest
from playwright.sync_api import expect

from tests.support.browsers import button, sit
from tests.support.looks import check_page

from .test_records import TYPED

pytestmark = pytest.mark.django_db(transaction=True)


def tap(page, *names):
    for name in names:
        button(page, name).click()


def test_a_visitor_enters_a_hand_asks_and_plays_on(visit):
    page = visit(size="small", reduced_motion="reduce")
    page.goto("/")
    page.get_by_role("link", name="问教练", exact=True).click()
    page.get_by_role("textbox", name="我的牌").fill("3 4 对5 7到K 对A 三个2")
    tap(page, "小王", "删一张", "大王")
    expect(page.locator("#hand-field button")).to_have_attribute("data-cards", "17 张")
    tap(page, "问教练")
    expect(page.locator("#answer h2")).to_contain_text("教练建议")

    page.get_by_role("radio", name="上家").click()
    page.get_by_text("可选玩法").click()
    page.get_by_role("checkbox", name="癞子").click()
    page.get_by_label("本局癞子").select_option("7")
    tap(page, "地主出", "6", "6", "6", "7", "记下")
    expect(page.locator("#trouble button")).to_have_count(2)
    page.locator("#trouble button").last.dblclick()
    expect(page.locator(".course li")).to_have_text(["地主 三个 6 带 7"])
    tap(page, "撤销", "4", "4", "记下", "3", "记下")
    expect(page.locator("#trouble")).to_contain_text("要出对子")
    tap(page, "删一张", "不出", "不出", "8", "8", "记下")
    expect(page.locator(".course li")).to_have_count(4)
    page.reload()
    expect(page.locator(".reading")).to_have_count(2)
    assert page.url == page.inner_text("#page-link")
    check_page(page)
    tap(page, "就这样出")
    expect(page.locator(".course li")).to_have_count(5)
    tap(page, "撤销", "问教练", "跟电脑接着打")
    sit(page)
    expect(page.locator("#hand .held")).to_have_count(17)
    page.go_back()
    expect(page.locator("#trouble")).to_contain_text("还没打完")


def test_a_record_opens_as_a_replay_in_which_the_cards_are_read(visit):
    page = visit(size="small", reduced_motion="reduce")
    page.goto("/ask/record/")
    for content, told in ((b" " * 200_000, "64 KB"), (TYPED.encode("gbk"), "地主下家")):
        page.set_input_files("#file", {"name": "a.txt", "mimeType": "", "buffer": content})
        expect(page.locator("#which")).to_contain_text(told)
    check_page(page)
    tap(page, "地主下家", "读牌")
    expect(page.locator("#reading .had")).to_have_count(15 + 8)
    tap(page, "下一手")
    expect(page.locator("#reading .had")).to_have_count(4 + 8)
    expect(page.locator("#reading .reading").last).to_be_in_viewport(ratio=0.9)
    check_page(page, sizes=("small", "sideways"))
