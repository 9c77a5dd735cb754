"""癞子 in a browser: the reveal, the chooser, and how they fit."""

import pytest
from playwright.sync_api import expect

from games.engine.cards import pick
from games.models import Action
from tests.support.browsers import (
    OUTAGE,
    await_turn,
    button,
    card,
    selected,
    sign_in,
    sit,
    state,
)
from tests.support.games import new_user, rigged
from tests.support.looks import check_table, faults_of

from .deals import FOUR_WILDS, LONG_READINGS, TWO_WILDS

pytestmark = pytest.mark.django_db(transaction=True)
CHOOSER_FAULTS = """() => {
  const dialog = document.getElementById("chooser");
  const within = (inner, outer) => {
    const [a, b] = [inner, outer].map((one) => one.getBoundingClientRect());
    return a.left >= b.left && a.right <= b.right && a.top >= b.top && a.bottom <= b.bottom;
  };
  const shown = (selector) =>
    [...dialog.querySelectorAll(selector)].filter((one) => one.offsetWidth);
  return [
    ...shown("button").filter((one) => !within(one, dialog) || one.offsetHeight < 44),
    ...shown(".card").filter((one) => !within(one, one.closest("button")) || one.offsetWidth < 28),
  ].map((one) => one.outerHTML.slice(0, 80));
}"""


def open_chooser(page, table, ranks):
    for name in pick(table.state.hands[0], ranks):
        card(page, name).dispatch_event("click")
    page.click("#play")
    expect(page.locator("#chooser")).to_be_visible()


def take_turn(page, now):
    """Bids as high as it can, and plays the first hint as it was meant."""
    moved = page.locator(f'#state > :not([data-ply="{now["ply"]}"])')
    if now["phase"] != "playing":
        page.locator("#bids button:enabled").last.click()
    elif "stuck" in now:
        page.click("#pass")
    else:
        page.click("#hint")
        page.click("#play")
        moved.or_(page.locator("#chooser[open]")).first.wait_for(state="attached")
        if page.is_visible("#chooser"):
            page.click(".reading:has(small)")
    moved.wait_for(state="attached")


def test_a_whole_game_from_the_lobbys_warning_to_the_check_of_its_shuffle(visit):
    page = visit(size="phone")
    page.goto("/")
    expect(warning := page.get_by_text("输赢会比平时大")).to_be_hidden()
    page.get_by_role("checkbox", name="癞子", exact=True).check()
    expect(warning).to_be_visible()
    button(page, "开始游戏").click()
    sit(page)
    while (now := await_turn(page))["turn"]:
        take_turn(page, now)
    expect(page.locator("#how-played")).to_have_text("癞子牌局不计技术分")
    page.get_by_role("link", name="复盘").click()
    page.get_by_role("link", name="验证洗牌").click()
    expect(page.locator('[data-outcome="same"]')).to_be_visible()
    page.evaluate(
        "localStorage['ddz.wilds'] = localStorage['ddz.wilds'].replace(/\"\\w\"/, '\"R\"')"
    )
    page.reload()
    expect(page.locator('[data-outcome="different"]')).to_be_visible()


def test_the_reveal_smart_picking_and_a_number_key(visit, slow_server):
    user = new_user(settings={"smart_pick": True})
    page = visit(user, on=slow_server)
    sit(page, table := rigged(user, TWO_WILDS, wild=True))
    page.keyboard.press("3")
    expect(page.locator(".reveal")).to_contain_text("癞子是 7")
    expect(page.locator("#news")).to_contain_text("癞子是 7")
    expect(page.locator(".counter dt").first).to_contain_text("癞子 7")
    open_chooser(page, table, "45677")
    page.keyboard.press("2")
    expect(page.locator("#laid_me b")).to_have_text([*"76543"])

    sign_in(page, slow_server, user := new_user(settings={"smart_pick": True}))
    sit(page, table := rigged(user, TWO_WILDS, 0, 3, "33", "", wild=True))
    card(page, pick(table.state.hands[0], "6")[0]).click()
    assert [name[0] for name in selected(page)] == ["7", "6"]


def test_the_chooser_survives_two_taps_two_tabs_and_a_lost_connection(visit, relay, user):
    table = rigged(user, TWO_WILDS, 3, wild=True)
    page, other = visit(user, on=relay, size="phone", expected=OUTAGE), visit(user, size="phone")
    for tab in (page, other):
        sit(tab, table)
        open_chooser(tab, table, "45677")
    relay.fall_silent()
    relay.drop_connections()
    page.locator("#table:not([data-connected])").wait_for()
    page.locator(".reading").first.dblclick()
    expect(page.locator("#hint-line")).to_have_attribute("data-tone", "waiting")
    assert (state(page)["ply"], len(selected(page))) == ("2", 5)
    relay.come_back()
    expect(other.locator("#chooser")).to_be_hidden()
    assert Action.objects.get(ply=2).value.endswith("=45678")


@pytest.mark.parametrize("locale", ["zh-CN", "en"])
def test_the_table_and_every_page_of_readings_fit(visit, slow_server, locale):
    scenes = [
        (FOUR_WILDS, "55667777"),
        (LONG_READINGS, "334455667777"),
        (LONG_READINGS, "3344556677778899TTJJ"),
    ]
    page = visit(on=slow_server, size="small", locale=locale, reduced_motion="reduce")
    for deal, ranks in scenes:
        sign_in(page, slow_server, user := new_user())
        sit(page, table := rigged(user, deal, 3, wild=True, tier="master"))
        axe = deal is FOUR_WILDS and locale == "zh-CN"
        check_table(page, axe=axe)
        open_chooser(page, table, ranks)
        for number in range(page.locator(".readings .options").count()):
            assert faults_of(page, CHOOSER_FAULTS, axe=axe and not number) == [], ranks
            page.keyboard.press("0")
