"""Retakes the README's pictures."""

from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.support.servers import Server
from tests.support.site import set_up_site

IMAGES = Path(__file__).parents[2] / "docs/images"

if __name__ == "__main__":
    set_up_site()
    from tests.support.browsers import launch, new_page, sit
    from tests.support.deals import deal_of
    from tests.support.games import new_user, rigged

    deal = deal_of("335588TQQQKKA22BR", "34567999T", "456778JJJ", bottom="8A2", first=2)
    with Server(DDZ_PAUSE_SCALE=100) as server, sync_playwright() as playwright:
        browser = launch(playwright)
        for size, scale in (("phone", 1.5), ("desktop", 1)):
            guest = new_user(is_guest=True)
            page = new_page(
                browser, server, guest, size, device_scale_factor=scale, reduced_motion="reduce"
            )
            sit(
                page,
                rigged(guest, deal, 2, 0, 0, "5", "", "T", "", "", "3999", "4JJJ", tier="master"),
            )
            page.locator("#guide button").click()
            page.locator("#hint").click()
            expect(page.locator("#hint-line")).to_contain_text("可以出")
            page.screenshot(path=IMAGES / f"{size}.jpg", quality=85)
