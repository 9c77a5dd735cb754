import json

import pytest
from playwright.sync_api import expect

from games.coach.models import BookEntry
from games.engine.dealing import Shuffle
from games.engine.fields import Fields
from games.engine.moves import Leave
from games.engine.records import verify_record
from games.models import Actor, Game
from games.scores.models import LedgerEntry
from games.tables.log import deal_action
from games.tables.moves import submit
from games.tables.table import Table
from tests.support.browsers import button, play_to_the_end, sit
from tests.support.coach import lost_game
from tests.support.deals import ONE_PLAY, deal_of
from tests.support.games import rigged

pytestmark = pytest.mark.django_db(transaction=True)


def test_from_a_result_to_its_replay_the_coach_and_a_retry(visit, user):
    table = submit(rigged(user, ONE_PLAY, 3, "8", "", "", "9"), 0, Leave(), Actor.PLAYER)
    page = visit(user, size="desktop")
    sit(page, table)
    page.get_by_role("link", name="复盘").click()
    hand = page.locator("#hand .card")
    button(page, "下一手").click()
    expect(hand).to_have_count(20)
    page.keyboard.press("ArrowRight")
    expect(hand).to_have_count(19)
    page.get_by_role("slider").fill("5")
    expect(hand).to_have_count(18)
    with page.expect_download() as download:
        page.get_by_role("link", name="下载牌谱").click()
    assert verify_record(Fields(json.loads(download.value.path().read_text())))["scores"][0] == -60
    button(page, "第 1 次").click(timeout=90_000)
    expect(page.locator("#commentary")).to_contain_text("可以一手出完")
    button(page, "从这里重打").click()
    sit(page)
    expect(page.locator("#status")).to_contain_text("练习")
    play_to_the_end(page)
    expect(page.locator(".result")).to_contain_text("你赢了")
    assert [entry.balance for entry in LedgerEntry.objects.all()] == [940]


def test_from_a_lost_game_to_its_story_a_reason_its_line_and_the_book(visit, user):
    page = visit(user, size="small")
    sit(page, lost_game(user))
    expect(page.locator("#how-played")).to_contain_text("都没要 · 定级中 1/20", timeout=90_000)
    page.get_by_role("link", name="复盘").click()
    expect(page.locator("#story")).to_contain_text("胜率从 100% 掉到")
    expect(page.locator("#story")).to_be_in_viewport(ratio=1)
    button(page, "第 4 次").click()
    expect(page.locator("#commentary")).to_contain_text("先出对 A 再走 8，必胜")
    for part in ("#graph .chart", "#counter", "#hand", "#commentary"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    said, stepper = (page.locator(part).bounding_box() for part in ("#commentary", ".stepper"))
    assert said["y"] + said["height"] <= stepper["y"]
    expect(page.locator("#hand .advised")).to_have_count(2)
    expect(page.locator('#move-list [aria-current="step"]')).to_contain_text("失误")

    page.get_by_role("link", name="看变化").click()
    button(page, "下一手").click()
    expect(page.locator("#hand .card")).to_have_count(1)
    button(page, "自动播放").click()
    expect(page.locator("#commentary")).to_contain_text("地主获胜")
    expect(button(page, "自动播放")).to_have_attribute("aria-pressed", "false")
    page.get_by_role("link", name="回到实战").click()

    page.get_by_role("link", name="错题本").click()
    expect(page.locator("#book")).to_contain_text("错过必胜")
    expect(page.get_by_role("link", name="开始做题")).to_be_visible()
    page.goto(BookEntry.objects.get(step=10).get_absolute_url())
    cards = page.locator("#hand button")
    for index in (0, 2):
        cards.nth(index).click(position={"x": 9, "y": 30})
    button(page, "出牌").click()
    expect(page.locator("#hint-line")).to_have_attribute("data-tone", "bad")
    for index in (2, 1):
        cards.nth(index).click(position={"x": 9, "y": 30})
    button(page, "出牌").click()
    expect(page.locator("#answer")).to_contain_text("答对了")
    page.get_by_role("link", name="下一题").click()
    button(page, "不出").click()
    expect(page.locator("#answer")).to_contain_text("不太对")


def test_a_verdict_shows_without_a_reload_and_a_wrong_bid_is_asked_again(visit, user):
    table = rigged(user, deal_of("3334445667889TJJK", bottom="579"), 3)
    game, page = submit(table, 0, Leave(), Actor.PLAYER).game, visit(user, size="phone")
    page.goto(game.get_absolute_url())
    expect(page.locator("#commentary")).to_contain_text("太冒险", timeout=90_000)
    page.get_by_role("link", name="错题本").click()
    page.get_by_role("link", name="开始做题").click()
    button(page, "不叫").click()
    expect(page.locator("#answer")).to_contain_text("答对了")
    expect(button(page, "不叫")).to_be_hidden()


def test_the_browser_checks_the_shuffle_against_what_it_saw(visit):
    page, stranger = visit(), visit()
    page.goto("/")
    button(page, "开始游戏").click()
    sit(page)
    button(page, "托管").click()
    page.get_by_role("link", name="复盘").click()
    button(page, "分享").click()
    expect(page.locator("#shared-link")).to_contain_text(Game.objects.get().slug)
    page.get_by_role("link", name="验证洗牌").click()
    expect(page.locator('[data-outcome="same"]')).to_be_visible()
    stranger.goto(page.url)
    expect(stranger.locator('[data-outcome="unseen"]')).to_be_visible()
    for cheat in ({"client_seeds": ["0" * 32]}, {"server_seed": "0" * 64}):
        honest = Game.objects.values(*cheat).get()
        Game.objects.update(**cheat)
        page.reload()
        expect(page.locator('[data-outcome="different"]')).to_be_visible()
        Game.objects.update(**honest)


def test_a_server_that_adds_a_seed_of_its_own_is_caught(visit, slow_server):
    page = visit(on=slow_server)
    page.goto("/")
    button(page, "开始游戏").click()
    sit(page)
    game = Game.objects.get()
    game.client_seeds.append("0" * 32)
    game.save()
    game.actions.all().delete()
    deal_action(
        game, 0, Shuffle(game.server_seed, tuple(game.client_seeds)).deal(game.rules)
    ).save()
    submit(Table.load(game.pk), 0, Leave(), Actor.PLAYER)
    page.goto(f"/games/{game.slug}/shuffle/")
    expect(page.locator('[data-outcome="different"]')).to_be_visible()
