"""Endgames and the daily five, as they are played."""

import re

import pytest
from playwright.sync_api import expect

from games.bots.endgames.solver import Solver
from games.engine.cards import pick
from games.models import Game
from games.tables.table import Table
from tests.support.browsers import await_turn, button, card, sit, state
from tests.support.games import new_user
from tests.support.looks import check_page, check_table, require_none, table_faults
from tests.support.puzzles import AT_ONCE, daily_game, puzzle_game, short_day

pytestmark = pytest.mark.django_db(transaction=True)
on_both = pytest.mark.parametrize("size", ["phone", "desktop"])


def table_of(page):
    return Table.load(Game.objects.get(slug=page.url.split("/")[-3]).pk)


def play(page, ranks):
    ply = await_turn(page)["ply"]
    for name in pick(table_of(page).state.hands[0], ranks):
        card(page, name).click(position={"x": 10, "y": 20})
    button(page, "出牌" if ranks else "不出").click()
    expect(page.locator("#state > *")).not_to_have_attribute("data-ply", ply)


def play_perfectly(page):
    while await_turn(page)["turn"]:
        play(page, Solver().best_play(table_of(page).view(0).open_position).ranks)


@on_both
def test_a_visitor_solves_a_puzzle_and_goes_on_to_the_next(visit, size):
    page = visit(size=size)
    page.goto("/")
    page.get_by_role("link", name="残局", exact=True).click()
    button(page, "开始第 1 关").click()
    sit(page)
    play_perfectly(page)
    expect(page.locator(".debrief")).to_contain_text(re.compile(r"就输了。\s+残局分 1\d+"))
    if size == "phone":  # it goes through the other sizes itself
        check_table(page)
    button(page, "下一题").click()
    expect(page.locator("#status")).to_contain_text(re.compile(r"残局 \d\d"))
    page.goto("/puzzles/")
    expect(page.locator(".tiles .solved")).to_have_count(1)


@on_both
def test_own_hands_are_set_up_lost_taken_back_and_won(visit, size):
    page = visit(size=size)
    page.goto("/puzzles/own/")
    for key in ("3", "4", "大王", "删一张", "A"):
        button(page, key).click()
    page.get_by_role("textbox", name="下家").fill("５，k")
    button(page, "算一算").click()
    expect(page.locator("#verdict h2")).to_have_text("能赢")
    button(page, "上桌打").click()
    sit(page)
    expect(page.locator("#open_hands .card")).to_have_count(2)
    play(page, "A")
    expect(page.locator("#refutation")).to_contain_text("出 A 会输")
    if size == "phone":
        check_page(page)
    button(page, "接着打").click()
    expect(page.locator("#refuted")).to_contain_text("赢不了")
    for ranks in ("3", ""):
        play(page, ranks)
    expect(page.locator(".result")).to_contain_text("你第 1 次出牌")
    button(page, "回到那一手").click()
    expect(page.locator("#hand .held")).to_have_count(3)
    button(page, "提示").click()
    expect(page.locator("#nudged")).to_contain_text("单张")
    play(page, "A")
    expect(page.locator("#refutation")).to_be_visible()
    page.keyboard.press("Escape")
    await_turn(page)
    expect(page.locator("#nudged")).to_be_empty()
    button(page, "悔牌").dblclick()
    expect(page.locator("#hand .held")).to_have_count(3)
    expect(page.locator("#refuted")).to_be_empty()
    button(page, "答案").click()
    expect(page.locator("#solution .line .card").first).to_be_visible()
    page.keyboard.press("Escape")
    play_perfectly(page)
    expect(page.locator(".result.won")).to_be_visible()


def test_taking_back_while_offline_says_so_and_works_afterwards(visit, user):
    page = visit(user, size="phone", expected=["ERR_INTERNET", "htmx:", "WebSocket", "Event"])
    sit(page, puzzle_game(user, "3456A 789K", "3", "7", "A", ""))
    page.context.set_offline(True)
    button(page, "悔牌").click()
    expect(page.locator(".notice.offline")).to_be_visible()
    page.context.set_offline(False)
    button(page, "悔牌").click()
    expect(page.locator("#hand .held")).to_have_count(4)
    assert "canPass" in state(page)


def test_a_day_is_played_and_compared_with_a_friends(visit):
    def play_the_day(page):
        button(page, "开始第 1 局").click()
        for number in range(1, 6):
            expect(page.locator("#status")).to_contain_text(f"{number}/5")
            sit(page)
            if await_turn(page)["turn"]:
                expect(button(page, "提示")).to_be_hidden()
                play(page, AT_ONCE)
            expect(page.locator(".result")).to_contain_text("人")
            page.locator("#again").click()
        expect(page.locator("#results > .figures")).to_contain_text("3 胜 2 负")

    short_day()
    page, friend = visit(new_user("阿明"), size="phone"), visit(size="desktop")
    page.goto("/")
    page.get_by_role("link", name="每日五局", exact=True).click()
    play_the_day(page)
    button(page, "复制战绩").click()
    copied = page.evaluate("getSelection().toString()")
    assert "✅❌✅❌✅ 3/5" in copied
    assert page.url == copied.split()[-1]
    friend.goto(page.url + "。")
    expect(friend.locator(".challenge")).to_contain_text("阿明")
    play_the_day(friend)
    expect(friend.locator(".deals dt", has_text="阿明")).to_have_count(5)
    expect(friend.locator(".deals li").first).to_contain_text("其他 1 人中 1 人赢了")
    page.reload()
    expect(page.locator(".deals li").first.locator("dt")).to_have_count(3)


def test_nothing_at_their_tables_scrolls_overlaps_or_is_cut_off(visit, slow_server, user):
    tables = [
        puzzle_game(user, "3345566778TJ 3899TJQKKA2R", "34567", "89TJQ"),
        puzzle_game(user, "3345566 *778899TTJJQQKKAA222R 44B", "3", "7", "B"),
        puzzle_game(user, "34A 5K", "A", "", "3", "K", "", "5"),
        daily_game(user, short_day()[0], AT_ONCE),
    ]
    faults = {}
    for locale in ("zh-CN", "en"):
        page = visit(user, on=slow_server, size="small", locale=locale, reduced_motion="reduce")
        for table in tables:
            sit(page, table)
            faults[f"{locale} {table.game.endgame}"] = table_faults(page)
    require_none(faults)
