"""Chromium under Playwright, and a player at its table."""

import shutil
from pathlib import Path

from playwright.sync_api import expect

from .games import CHANCE, session_of

SIZES = {"small": (360, 640), "phone": (390, 844), "sideways": (844, 390), "desktop": (1440, 900)}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
OUTAGE = ["WebSocket connection", "[object Event]", "net::ERR_", "htmx:"]  # console errors
SEEDED_BROWSER = """{
  let seed = %s;
  crypto.getRandomValues = (bytes) => bytes.map(() => (seed = (seed * 48271) %% 2147483647) %% 256);
}"""
expect.set_options(timeout=20_000)


def launch(playwright):
    """A Chromium on PATH, or Playwright's own, or None."""
    found = [shutil.which(name) for name in ("chromium", "chromium-browser", "google-chrome")]
    for path in (*filter(None, found), playwright.chromium.executable_path):
        if Path(path).exists():
            return playwright.chromium.launch(executable_path=path, args=QUIET)
    return None


def new_page(browser, server, user=None, size="desktop", locale="zh-CN", **options):
    width, height = SIZES[size]
    context = browser.new_context(
        base_url=server.url,
        viewport={"width": width, "height": height},
        locale=locale,
        has_touch=size != "desktop",
        **options,
    )
    context.add_init_script(SEEDED_BROWSER % CHANCE.getrandbits(31))
    page = context.new_page()
    if user:
        sign_in(page, server, user)
    return page


def sign_in(page, server, user):
    page.context.add_cookies(
        [{"name": "ddz_session", "value": session_of(user), "url": server.url}]
    )


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def sit(page, table=None):
    if table:
        page.goto(f"/games/{table.game.slug}/table/")
    page.locator("#table[data-connected]").wait_for()


def card(page, name):
    return page.locator(f'#hand [data-card="{name}"]')


def selected(page):
    lifted = page.locator('#hand [aria-pressed="true"]')
    return lifted.evaluate_all("cards => cards.map(card => card.dataset.card)")


def state(page):
    return page.locator("#state > *").evaluate("state => ({...state.dataset})")


def middle(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def look_again(page):
    """Has the page's socket read the table anew, as a change of settings does."""
    page.evaluate("htmx.trigger('#settings [name=counter]', 'change')")


def await_turn(page):
    """Waits for the player's turn or the end, and returns the state."""
    page.locator('#state > :is([data-mine], [data-turn=""])').wait_for(state="attached")
    return state(page)


def take_turn(page, now):
    """Bids as high as it can, plays the first hint, or passes."""
    if now["phase"] != "playing":
        page.locator("#bids button:enabled").last.click()
    elif "stuck" in now:
        page.locator("#pass").click()
    else:
        page.locator("#hint").click()
        page.locator("#play").click()
    expect(page.locator("#state > *")).not_to_have_attribute("data-ply", now["ply"])


def play_to_the_end(page, turn=take_turn):
    while (now := await_turn(page))["turn"]:
        turn(page, now)
    expect(page.locator(".result")).to_be_visible()
