from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.utils import translation
from playwright.sync_api import expect

from games.friends.chat import PHRASES
from games.models import Player
from tests.contests.support import advanced, finish, games_under_way, play_own_deal, started
from tests.support.browsers import SIZES, button, card, selected, sign_in, sit
from tests.support.deals import BOMB_AND_RUN, ONE_PLAY, deal_of
from tests.support.games import (
    friends_game,
    new_user,
    play_out,
    rigged,
    room_of,
)
from tests.support.pages import every_page

pytestmark = pytest.mark.django_db(transaction=True)
LONG_NAME = "名字特别特别长的一位斗地主爱好者"
FAULTS = Path(__file__).with_name("layout_faults.js").read_text()
TIERS = ["novice", "master", "regular"]
TWENTY = "33344455566677789TJQ"
SCENES = {
    "bidding": (deal_of(first=1), 0, 1),
    "twenty in hand": (BOMB_AND_RUN, 3),
    "long plays all round": (
        deal_of("3456789TJQK", "456789TJQKA"),
        3,
        "3456789TJQK",
        "456789TJQKA",
    ),
    "a bomb in the middle of twenty": (deal_of("BR22AAKKQQQQJT986", bottom="543"), 3),
    "twenty played by me": (ONE_PLAY, 3, TWENTY),
    "twenty played by a bot": (deal_of("", TWENTY[:17], bottom="TJQ", first=1), 3, TWENTY),
}
BOMBS = ("3333", "7777", "8888", "BR", "", "", "4444", "", "", "5555", "", "", "6666", "", "", "AA")
# In 抢地主, with the doubling.
DOUBLED_SCENES = {
    "doubling": (BOMB_AND_RUN, 1, 0, 0, 2, 1),
    "an open hand of twenty": (deal_of("", "", "BR", first=2), 1, 0, 0, 2, 1, 4),
    "an open hand and long plays": (
        deal_of("", "3456789TJQK", "456789TJQKA", first=1),
        *(1, 0, 0, 1, 2, 4, "3456789TJQK", "456789TJQKA"),
    ),
    "a result at ×1,024": (
        deal_of("3333444455556666B", "7777", "8888", bottom="RAA"),
        *(1, 1, 1, 1, 2, 2, 4, *BOMBS),
    ),
}

SAY = """(text) => {
  for (const place of document.querySelectorAll(".phrases > *")) {
    place.innerHTML = `<p class="phrase">${text}</p>`;
  }
}"""


def contest_result(name, form):
    """Return the table of a contest's first deal, which is over and open, and its player."""
    contest = started([user := new_user(name)], form=form, doubling=1, clumped=1)
    if form == "own_time":
        return play_own_deal(user, contest), user
    *_, table = finish(*games_under_way(contest))
    advanced(contest)
    return table, user


def faults_of(page):
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    return page.evaluate(FAULTS)


@pytest.mark.parametrize("locale", ["zh-CN", "en"])
@pytest.mark.parametrize("size", SIZES)
def test_nothing_scrolls_overlaps_or_is_cut_off(visit, slow_server, size, locale):
    tables = {
        name: rigged(new_user(f"{LONG_NAME}{n}"), *scene, tier=TIERS[n % 3])
        for n, (name, scene) in enumerate(SCENES.items())
    }
    for name, scene in DOUBLED_SCENES.items():
        tables[name] = rigged(new_user(), *scene, tier="master", mode="rob", doubling=True)
    rich = new_user(settings={"score": -1234560})
    tables["a long score"] = rigged(rich, *SCENES["twenty played by me"], clumped=True)
    scenes = {name: (table, table.seats[0].user) for name, table in tables.items()}
    for name, letters in (("friends", "abcd"), ("friends' result", "efgh")):
        users = [new_user(f"{LONG_NAME}{letter}") for letter in letters]
        table = friends_game(*users, doubling=True, clumped=True, match_length=3)
        table = play_out(table) if "result" in name else table
        scenes[name] = table, users[table.state.turn or 0]
        scenes[f"{name}, watched"] = table, users[3]
    for form in ("own_time", "together"):
        scenes[f"a contest's result, {form}"] = contest_result(f"{LONG_NAME}{form[0]}", form)
    page = visit(on=slow_server, size=size, locale=locale, reduced_motion="reduce")
    for name, (table, user) in scenes.items():
        sign_in(page, slow_server, user)
        sit(page, table)
        if "friends' result" in name:
            page.locator(".roster").wait_for()
        if "contest's result" in name:
            page.locator("#contest_next .row").wait_for()
        if name in ("friends", "twenty in hand"):
            with translation.override({"zh-CN": "zh-hans"}.get(locale, locale)):
                page.evaluate(SAY, max(map(str, PHRASES.values()), key=len))
        assert faults_of(page) == [], name


@pytest.mark.parametrize("size", SIZES)
def test_each_of_twenty_cards_can_be_tapped(visit, user, size):
    page = visit(user, size=size, reduced_motion="reduce")
    sit(page, table := rigged(user, BOMB_AND_RUN, 3))
    hand = list(table.state.hands[0])
    for count, name in enumerate(reversed(hand), 1):
        box = card(page, name).bounding_box()
        assert box["width"] >= 28
        tap = page.mouse.click if size == "desktop" else page.touchscreen.tap
        tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        assert selected(page) == hand[-count:]
    assert page.evaluate(FAULTS) == []


@pytest.mark.parametrize("locale", ["zh-CN", "en"])
def test_a_long_score_and_record_fit_the_lobby_of_a_small_phone(visit, user, locale):
    wins = dict.fromkeys(["landlord_wins", "peasant_wins"], 488)
    losses = dict.fromkeys(["landlord_losses", "peasant_losses"], 388)
    Player.objects.create(user=user, score=-1234560, **wins, **losses)
    page = visit(user, size="small", locale=locale)
    page.goto("/")
    assert page.inner_text("#score") == "-1234560"
    assert "976" in page.inner_text("#record")
    for box in ("html", ".standing"):
        assert page.locator(box).evaluate("box => box.scrollWidth - box.clientWidth") == 0


@pytest.mark.parametrize("locale", ["zh-CN", "en"])
@pytest.mark.parametrize("size", SIZES)
def test_the_lobby_shows_start_first_and_then_all_else(visit, user, size, locale):
    room_of(user)  # its notice stands above the choices
    page = visit(user, size=size, locale=locale)
    page.goto("/")
    expect(page.locator(".start")).to_be_in_viewport(ratio=1)
    features = page.locator(".features a").evaluate_all("all => all.map(link => link.pathname)")
    assert features == ["/daily/", "/puzzles/", "/friends/", "/contests/", "/rating/", "/book/"]
    assert page.evaluate("document.scrollingElement.scrollWidth <= innerWidth")


def test_every_page_fits_a_small_phone_and_axe_finds_no_serious_fault(visit, slow_server):
    user = new_user(LONG_NAME, is_staff=True, is_superuser=True)
    paths = every_page(user)
    options = {"on": slow_server, "size": "small", "reduced_motion": "reduce", "expected": ["404"]}
    page, visitor = visit(user, **options), visit(locale="en", **options)

    def check(page, where):
        # Preloading would have axe itself inject styles, against the policy.
        found = Axe().run(page, options={"preload": False}).response["violations"]
        serious = [
            (v["id"], v["nodes"][0]["html"])
            for v in found
            if v["impact"] in ("serious", "critical")
        ]
        assert serious == [], where
        assert page.evaluate("document.scrollingElement.scrollWidth <= innerWidth"), where

    for browser, some in (
        (visitor, ["/", "/help/", "/friends/", "/accounts/signup/"]),
        (page, paths),
    ):
        for path in some:
            browser.goto(path)
            check(browser, path)
    admin, over = visit(user, on=slow_server), user.seats.earliest("pk").game_id
    for path in (
        "",
        "games/game/",
        f"games/game/{over}/change/",
        "games/ledgerentry/",
        "games/contest/",
    ):
        admin.goto(f"/admin/{path}")
        check(admin, path)
    for dialog in ("设置", "回大厅", "记录"):
        button(page, dialog).click()
        check(page, dialog)
        page.keyboard.press("Escape")
