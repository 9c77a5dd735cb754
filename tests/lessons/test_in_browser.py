import pytest
from django.utils import translation
from playwright.sync_api import expect

from games.engine.cards import pick
from games.lessons.course import LESSONS
from games.models import Game
from tests.support.browsers import await_turn, button, card, selected, sit

pytestmark = pytest.mark.django_db(transaction=True)
# By lesson: the number of a step, a wrong try at it, and words of the answer.
WRONG_TRIES = {
    "singles": (1, "K", "9 就够了"),
    "passing": (2, "5", "一样大也不行"),
    "high-cards": (1, "K", "不够大"),
    "pairs": (1, "A", "桌上是对子"),
    "kickers": (1, "6QQQ", "拆散了"),
    "straights": (1, "JQKA2", "不能带 2"),
    "pair-runs": (0, "3344", "至少"),
    "airplanes": (1, "5TTTJJJ", "凑不成"),
    "bombs": (1, "", "你压得住"),
    "fours": (0, "KKKK", "要练的是"),
    "partners": (1, "A", "队友出的"),
    "bidding": (0, 0, "放心叫"),
    "robbing": (0, 1, "先当农民"),
}


def make(page, move, press):
    if isinstance(move, int):
        return press(page.locator(f'#bids [value="{move}"]'))
    hand = page.locator(".held").evaluate_all("all => all.map(one => one.dataset.card)")
    for name in pick(tuple(hand), move):
        press(card(page, name))
    return press(page.locator("#play" if move else "#pass"))


def tap(control):
    control.tap()


def click_at_once(control):
    """A finger would first have to wait for each control to settle."""
    control.dispatch_event("click")


@translation.override("zh-hans")
def test_a_visitor_plays_every_lesson_with_a_wrong_try_and_then_a_real_game(visit):
    page = visit(size="small", reduced_motion="reduce")
    page.goto("/")
    page.get_by_role("link", name="学规则", exact=True).tap()
    button(page, "开始学").tap()
    for number, lesson in enumerate(LESSONS, 1):
        expect(page.locator("#status")).to_contain_text(f"第 {number}/")
        sit(page)
        press = tap if lesson in (LESSONS[0], LESSONS[-1]) else click_at_once
        at, wrong, why = WRONG_TRIES[lesson.name]
        for place, step in enumerate(lesson.steps):
            expect(page.locator("#instruction")).to_have_text(str(step.instruction))
            ply = await_turn(page)["ply"]
            if place == at:
                make(page, wrong, press)
                expect(page.locator("#objection")).to_contain_text(why)
                assert (await_turn(page)["ply"], selected(page)) == (ply, [])
            make(page, step.move, press)
        expect(page.locator(".teacher")).to_have_text(str(lesson.summary))
        expect(page.locator(".result")).to_contain_text("你赢了")
        press(page.locator("#again"))
    expect(page.locator("#status")).to_contain_text("新手场")
    game = Game.objects.latest("pk")
    assert (game.kind, game.tier, game.mode) == ("scored", "novice", "points")
