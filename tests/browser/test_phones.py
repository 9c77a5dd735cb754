"""What old phones and iOS do, acted out in today's Chromium."""

import pytest
from playwright.sync_api import expect

from tests.support.browsers import button, card, selected, sit
from tests.support.deals import BOMB_AND_RUN, ONE_PLAY
from tests.support.games import WIN_AT_ONCE, new_user, rigged, room_of

pytestmark = pytest.mark.django_db(transaction=True)
CHROMIUM_86 = "CSS.supports = (feature) => feature !== 'inset';"
SAFARI_15_3 = "delete window.HTMLDialogElement;"


@pytest.mark.parametrize(
    ("lack", "locale", "words"), [(CHROMIUM_86, "zh-CN", "太旧"), (SAFARI_15_3, "en", "too old")]
)
def test_an_older_browser_is_told_so_and_can_start_no_game(visit, user, lack, locale, words):
    over = rigged(user, ONE_PLAY, *WIN_AT_ONCE).game.slug
    rooms = [f"/t/{room_of(host).code}/" for host in (user, new_user())]
    page = visit(user, size="small", locale=locale)
    page.goto("/")
    expect(page.locator("#too-old")).to_be_hidden()
    page.add_init_script(lack)
    for path in ("/", "/friends/", *rooms, f"/games/{over}/", f"/games/{over}/table/"):
        page.goto(path)
        expect(page.get_by_role("alert")).to_contain_text(words)
        assert page.locator("button:visible:not([name=language])").count() == 0, path


def test_an_older_browser_cannot_play_again_by_keyboard(visit, user):
    page = visit(user)
    page.add_init_script(SAFARI_15_3)
    page.goto(f"/games/{rigged(user, ONE_PLAY, *WIN_AT_ONCE).game.slug}/table/")
    page.wait_for_timeout(1100)  # Enter starts a game only after the first second
    page.keyboard.press("Enter")
    page.wait_for_timeout(500)
    assert user.seats.count() == 1


def test_plays_are_spoken_where_the_first_words_must_come_within_a_tap(visit, user):
    page = visit(user, size="phone")
    page.add_init_script("""
        window.heard = [];
        let isUnlocked = false;
        window.SpeechSynthesisUtterance = function (text) { this.text = text; };
        speechSynthesis.getVoices = () => [{ lang: "zh-CN", localService: true }];
        speechSynthesis.speak = ({ text }) => {
            isUnlocked ||= window.event?.type === "click";
            if (isUnlocked && text) heard.push(text);
        };
    """)
    sit(page, rigged(user, BOMB_AND_RUN, 3))
    for name in "BR":
        card(page, name).tap()
    button(page, "出牌").tap()
    expect(page.locator("#state > *")).to_have_attribute("data-ply", "5")
    assert page.evaluate("heard") == ["王炸", "要不起", "要不起"]


def test_a_screen_readers_click_selects_once_with_or_without_a_pointer(visit, user):
    page = visit(user)
    sit(page, rigged(user, BOMB_AND_RUN, 3))
    card(page, "R").dispatch_event("click")
    assert selected(page) == ["R"]
    card(page, "B").dispatch_event("pointerdown", {"pointerId": 1, "isPrimary": True})
    card(page, "B").dispatch_event("pointerup", {"pointerId": 1})
    card(page, "B").dispatch_event("click")
    assert selected(page) == ["R", "B"]


def test_the_table_follows_the_screen_as_it_turns(visit, user):
    page = visit(user, size="phone")
    sit(page, rigged(user, BOMB_AND_RUN, 3))
    page.set_viewport_size({"width": 844, "height": 390})
    expect(page.locator("#table")).to_have_css("height", "390px")


def test_the_table_shows_only_once_it_can_be_laid_out_rightly(visit, user):
    page, held = visit(user), []
    page.route("**/stage.*js", lambda route: held.append(route))
    page.goto(f"/games/{rigged(user, BOMB_AND_RUN, 3).game.slug}/table/", wait_until="commit")
    expect(page.locator("#table")).to_have_css("display", "grid")
    expect(page.locator("#hand")).to_be_hidden()
    held[0].continue_()
    expect(page.locator("#hand")).to_be_visible()
    assert page.locator("#play").is_visible()
