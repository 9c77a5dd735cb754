"""Two sites on one host, whose cookies a browser can't tell apart."""

from playwright.sync_api import expect

from tests.support.browsers import button, sit
from tests.support.deals import ONE_PLAY
from tests.support.games import WIN_AT_ONCE, new_user, rigged
from tests.support.servers import Server


def test_a_guest_plays_on_a_second_site_and_keeps_both(visit, tmp_path):
    guest = new_user(is_guest=True)
    rigged(guest, ONE_PLAY, *WIN_AT_ONCE)
    page = visit(guest, expected=["WebSocket"])
    with Server(DDZ_DATA_DIR=tmp_path, DATABASE_URL="", REDIS_URL="") as second:
        page.goto(second.url)
        button(page, "开始游戏").click()
        sit(page)
        table = page.url
        page.goto("/")
        expect(page.locator("#score")).to_have_text("1120")
        page.goto(table)
        sit(page)
        expect(page.locator("#hand [data-card]").first).to_be_visible()
        page.close()
