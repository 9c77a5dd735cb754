import pytest
from django.db import transaction
from django.utils import translation
from playwright.sync_api import expect

from games.friends.chat import PHRASES
from games.friends.membership import ask_for_seat
from games.friends.models import Room
from games.lessons.course import LESSONS
from games.models import Player
from tests.contests.support import advanced, finish, games_under_way, play_own_deal, started
from tests.lessons.support import lesson_game
from tests.support.browsers import selected, sign_in, sit
from tests.support.deals import BOMB_AND_RUN, ONE_PLAY, PARTNER_IS_WINNING, deal_of
from tests.support.games import (
    WIN_AT_ONCE,
    friends_game,
    new_user,
    play_out,
    rigged,
    room_of,
)
from tests.support.looks import (
    TABLE_FAULTS,
    axe_faults,
    each_look,
    page_faults,
    require_none,
    table_faults,
)
from tests.support.pages import every_page

pytestmark = pytest.mark.django_db(transaction=True)
LONG_NAME = "名字特别特别长的一位斗地主爱好者"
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
    "late in a game": PARTNER_IS_WINNING,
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

LESSON_SCENES = {
    "a lesson": ("kickers", 3),
    "a lesson's wrong try": ("robbing", 5),
    "the last lesson's end": ("robbing", None),
}
TEACHERS_WORDS = [
    words for lesson in LESSONS for step in lesson.steps for words in (step.instruction, step.why)
]
OBJECT = "(detail) => document.dispatchEvent(new CustomEvent('table:objection', { detail }))"
DIALOGS = {
    "#settings": '[data-opens="settings"]',
    "#leaving": '[data-does="exit"]',
    "#moves li": '[data-does="moves"]',
    "#kinds .fan": '[data-opens="kinds"]',
}
LOWEST_CONTROL = """() => [...document.querySelectorAll("main a, main button")]
  .reduce((a, b) => (a.getBoundingClientRect().top > b.getBoundingClientRect().top ? a : b)).id"""
SAY = """(text) => {
  for (const place of document.querySelectorAll(".phrases > *")) {
    place.innerHTML = `<p class="phrase">${text}</p>`;
  }
}"""


def contest_result(name, form):
    """Return the table of a contest's first deal, which is over and open, and its player."""
    user, rules = new_user(name), {"form": form, "doubling": 1, "clumped": 1}
    if form == "own_time":
        return play_own_deal(user, started([user], **rules)), user
    with transaction.atomic():  # so that no server plays along, or deals again
        *_, table = finish(*games_under_way(contest := started([user], **rules)))
        advanced(contest).due_at = None
        contest.save()
    return table, user


@pytest.mark.parametrize("locale", ["zh-CN", "en"])
def test_nothing_on_a_table_scrolls_overlaps_or_is_cut_off(visit, slow_server, locale):
    tables = {
        name: rigged(new_user(f"{LONG_NAME}{n}"), *scene, tier=TIERS[n % 3])
        for n, (name, scene) in enumerate(SCENES.items())
    }
    for name, scene in DOUBLED_SCENES.items():
        tables[name] = rigged(new_user(), *scene, tier="master", mode="rob", doubling=True)
    rich = new_user(settings={"score": -1234560})
    tables["a long score"] = rigged(rich, *SCENES["twenty played by me"], clumped=True)
    scenes = {name: (table, table.seats[0].user) for name, table in tables.items()}
    rooms = {"friends": "abcd", "friends' result": "efgh", "friends' result, in turns": "ijkl"}
    for name, letters in rooms.items():
        users = [new_user(f"{LONG_NAME}{letter}") for letter in letters]
        table = friends_game(*users, doubling=True, clumped=True, match_length=3)
        if "in turns" in name:
            Room.objects.filter(games=table.game).update(rotation="turns")
            ask_for_seat(users[3].member, wanted=True)
        table = play_out(table) if "result" in name else table
        scenes[name] = table, users[table.state.turn or 0]
        scenes[f"{name}, watched"] = table, users[3]
    for form in ("own_time", "together"):
        scenes[f"a contest's result, {form}"] = contest_result(f"{LONG_NAME}{form[0]}", form)
    for name, (lesson, moves) in LESSON_SCENES.items():
        scenes[name] = lesson_game(user := new_user(), lesson, moves), user
    page = visit(on=slow_server, size="small", locale=locale, reduced_motion="reduce")
    faults = {}
    # A friends' table comes first, as its turn clock is running.
    for name in sorted(scenes, key=lambda name: "friends" not in name):
        table, user = scenes[name]
        sign_in(page, slow_server, user)
        sit(page, table)
        if "friends' result" in name:
            page.locator(".roster").wait_for()
        if "contest's result" in name:
            page.locator("#contest_next .row").wait_for()
        with translation.override({"zh-CN": "zh-hans"}.get(locale, locale)):
            if name in ("friends", "twenty in hand"):
                page.evaluate(SAY, max(map(str, PHRASES.values()), key=len))
            if name == "a lesson's wrong try":
                page.evaluate(OBJECT, max(map(str, TEACHERS_WORDS), key=len))
        faults[name] = table_faults(page, axe=name in LESSON_SCENES and locale == "zh-CN")
    require_none(faults)


def test_each_of_twenty_cards_can_be_tapped(visit, user):
    page = visit(user, size="small", reduced_motion="reduce")
    sit(page, table := rigged(user, BOMB_AND_RUN, 3))
    hand = list(table.state.hands[0])
    for size, _is_large in each_look(page):
        tap = page.mouse.click if size == "desktop" else page.touchscreen.tap
        boxes = page.locator(".held").evaluate_all("all => all.map(c => c.getBoundingClientRect())")
        for count, box in enumerate(reversed(boxes), 1):
            tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            assert selected(page) == hand[-count:]
        expect(page.locator("#hint-line")).to_contain_text("里面有顺子")
        assert page.evaluate(TABLE_FAULTS) == []
        page.keyboard.press("Escape")


@pytest.mark.parametrize("locale", ["zh-CN", "en"])
def test_the_lobby_keeps_start_in_view_and_the_reset_at_the_bottom(visit, user, locale):
    rigged(user, ONE_PLAY, *WIN_AT_ONCE)
    room_of(user)  # its notice stands above the choices
    wins = dict.fromkeys(["landlord_wins", "peasant_wins"], 488)
    losses = dict.fromkeys(["landlord_losses", "peasant_losses"], 388)
    Player.remember(user, score=-1234560, **wins, **losses)
    for who in (None, user):
        page = visit(who, size="small", locale=locale)
        page.goto("/")
        for look in each_look(page):
            expect(page.locator(".start")).to_be_in_viewport(ratio=1)
            assert page.evaluate(LOWEST_CONTROL) == "start-over", look
            for box in ("html", ".standing"):
                assert page.locator(box).evaluate("box => box.scrollWidth - box.clientWidth") == 0
    assert page.inner_text("#score") == "-1234560"
    assert "976" in page.inner_text("#record")


@pytest.mark.parametrize("locale", ["zh-CN", "en"])
def test_every_page_fits_a_small_phone_and_axe_finds_no_serious_fault(visit, slow_server, locale):
    """axe reads a visitor's pages in English, and a player's in Chinese."""
    user = new_user(LONG_NAME, is_staff=True, is_superuser=True)
    options = {"on": slow_server, "size": "small", "reduced_motion": "reduce", "expected": ["404"]}
    page, faults, in_english = visit(locale=locale, **options), {}, locale == "en"
    for path in ("/", "/help/", "/friends/", "/accounts/signup/"):
        page.goto(path)
        faults[f"a visitor's {path}"] = page_faults(page, axe=in_english)
    sign_in(page, slow_server, user)
    for path in every_page(user):
        page.goto(path)
        faults[path] = page_faults(page, axe=not in_english)
    for dialog, opener in DIALOGS.items():
        page.click(opener)
        page.locator(dialog).first.wait_for()
        faults[dialog] = page_faults(page, axe=not in_english)
        page.keyboard.press("Escape")
    require_none(faults)


def test_axe_finds_no_serious_fault_in_the_admin(visit):
    user = new_user(is_staff=True, is_superuser=True)
    game = rigged(user, ONE_PLAY, *WIN_AT_ONCE).game
    page = visit(user)
    for path in ("", "game/", f"game/{game.pk}/change/", "ledgerentry/", "contest/"):
        page.goto(f"/admin/games/{path}" if path else "/admin/")
        assert axe_faults(page) == [], path
