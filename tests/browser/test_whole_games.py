import re

import pytest
from playwright.sync_api import expect

from games.models import Game
from games.scores.models import LedgerEntry
from tests.support.browsers import (
    OUTAGE,
    await_turn,
    button,
    play_to_the_end,
    sit,
    state,
    take_turn,
)
from tests.support.deals import BOMB_AND_RUN, ONE_PLAY
from tests.support.games import WIN_AT_ONCE, advance, new_user, rigged

pytestmark = pytest.mark.django_db(transaction=True)
PASSWORD = "飞机带翅膀1234"


def fill(page, **values):
    for name, value in values.items():
        page.fill(f'[name="{name}"]', value)
    page.keyboard.press("Enter")


@pytest.mark.parametrize(
    ("tier", "mode", "size"), [("新手场", "叫分", "phone"), ("高手场", "抢地主", "desktop")]
)
def test_a_visitor_plays_a_whole_game_and_starts_the_next(visit, tier, mode, size):
    page = visit(size=size)
    page.goto("/")
    page.get_by_role("radio", name=tier).check()
    page.get_by_role("radio", name=mode).check()
    button(page, "开始游戏").click()
    sit(page)
    play_to_the_end(page)
    entry = LedgerEntry.objects.get()
    expect(page.locator("#score")).to_have_text(str(entry.balance))
    share = entry.game.base * entry.game.multiplier
    expect(page.locator(".sum")).to_have_text(
        re.compile(rf"底分 ({entry.game.base} .*= )?{share}\s*$")
    )
    expect(page.locator("#news")).to_contain_text(re.compile("你赢了|你输了"))
    button(page, "再来一局").click()
    page.wait_for_url(lambda url: entry.game.slug not in url)
    assert set(Game.objects.values_list("tier", "mode")) == {(entry.tier, entry.game.mode)}


def test_a_whole_game_with_both_house_rules_and_its_shuffle_checked(visit):
    page = visit(size="phone")
    page.goto("/")
    for rule in ("加倍", "不洗牌"):
        page.get_by_role("checkbox", name=rule).check()
    button(page, "开始游戏").click()
    sit(page)
    while (now := await_turn(page))["phase"] == "bidding":
        take_turn(page, now)
    expect(page.locator("#bids button").first).to_have_text("不加倍")
    page.keyboard.press("1")
    expect(page.locator("#seat_me .factor")).to_contain_text("×2")
    play_to_the_end(page)
    expect(page.locator(".result dd small")).to_have_count(3)
    expect(page.locator("#score")).to_have_text(str(LedgerEntry.objects.get().balance))
    page.get_by_role("link", name="复盘").click()
    page.get_by_role("link", name="验证洗牌").click()
    expect(page.locator('[data-outcome="same"]')).to_be_visible()
    page.goto("/")
    expect(page.get_by_role("checkbox", name="不洗牌 输赢很大")).to_be_checked()


def test_a_whole_game_in_english_by_keyboard_alone(visit):
    def press_keys(page, now):
        if now["phase"] == "bidding":
            page.keyboard.press("3")
        elif "stuck" in now:
            page.keyboard.press("Space")
        else:
            page.keyboard.press("h")
            expect(page.locator("#hint-line")).to_contain_text(re.compile("ready to play|to pass"))
            page.keyboard.press("Enter")
        expect(page.locator("#state > *")).not_to_have_attribute("data-ply", now["ply"])

    page = visit(locale="en-GB")
    page.goto("/")
    button(page, "Start game").press("Enter")
    sit(page)
    play_to_the_end(page, press_keys)
    page.keyboard.press("Enter")
    page.wait_for_timeout(1100)
    assert Game.objects.count() == 1  # a press meant for the last play starts nothing
    with page.expect_navigation():
        page.keyboard.press("Enter")
    assert Game.objects.count() == 2


def test_a_killed_server_continues_the_same_game(visit, new_server, user):
    with new_server() as server:
        page = visit(user, on=server, expected=OUTAGE)
        sit(page, rigged(user, BOMB_AND_RUN, 3))
        take_turn(page, state(page))
        before = await_turn(page)
        server.kill()
        expect(page.locator("#connection")).to_contain_text("正在重连")
        server.start()
        expect(page.locator("#connection")).to_be_hidden()
        page.reload()
        sit(page)
        assert state(page) == before
        play_to_the_end(page)
    assert LedgerEntry.objects.count() == 1


def test_a_dropped_network_shows_and_mends_itself(visit, user):
    page = visit(user, expected=OUTAGE)
    sit(page, rigged(user, BOMB_AND_RUN, 3))
    page.context.set_offline(True)
    expect(page.locator("#connection")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator("#connection")).to_be_hidden()
    take_turn(page, state(page))


def test_leaving_is_free_in_the_bidding_and_quoted_afterwards(visit, user):
    page = visit(user)
    sit(page, rigged(user))
    button(page, "回大厅").click()
    expect(page.locator("#record")).to_have_text("0 胜 0 负")
    sit(page, table := rigged(user, BOMB_AND_RUN, 3))
    button(page, "回大厅").click()
    button(page, "继续打").click()
    button(page, "回大厅").click()
    expect(page.locator("#leaving_cost strong")).to_have_text("60")
    advance(table, "2222", "", "")
    button(page, "确定离开").click()
    expect(page.locator("#leaving_cost strong")).to_have_text("120")
    button(page, "确定离开").click()
    expect(page.locator("#record")).to_have_text("0 胜 1 负")
    expect(page.locator("#score")).to_have_text("880")


def test_a_guest_signs_up_signs_in_elsewhere_and_resets(visit):
    guest = new_user(is_guest=True)
    rigged(guest, ONE_PLAY, *WIN_AT_ONCE)
    page, elsewhere = visit(guest), visit(size="phone")
    page.goto("/")
    page.get_by_role("link", name="注册账号").click()
    fill(page, username="老王", password1=PASSWORD, password2=PASSWORD)
    expect(page.locator("#notices")).to_contain_text("老王")
    elsewhere.goto("/accounts/login/")
    fill(elsewhere, username="老王", password=PASSWORD)
    expect(elsewhere.locator("#score")).to_have_text("1120")
    button(elsewhere, "积分和战绩重新开始").click()
    button(elsewhere, "确定").click()
    expect(elsewhere.locator("#score")).to_have_text("1000")


def test_signing_out_ends_that_sessions_table(visit, user):
    page = visit(user)
    sit(page, rigged(user))
    other_tab = page.context.new_page()
    other_tab.goto("/accounts/")
    button(other_tab, "退出登录").click()
    expect(page.locator("#connection")).to_contain_text("登录状态已失效", use_inner_text=True)


def test_an_admin_reads_a_game(visit, user):
    new_user("root", password=PASSWORD, is_staff=True, is_superuser=True)
    game = rigged(user, ONE_PLAY, *WIN_AT_ONCE).game
    page = visit()
    page.goto("/admin/games/game/")
    fill(page, username="root", password=PASSWORD)
    fill(page, q="阿明")
    page.wait_for_url(re.compile("q="))
    page.get_by_role("link", name=game.slug).click()
    expect(page.locator("#log")).to_contain_text("飞机带单")
    expect(page.locator("#seats")).to_contain_text("+120")
    page.get_by_role("link", name="复盘").click()
    expect(page.locator("#open_left .card")).to_have_count(17)


def test_a_first_visit_is_small_and_all_our_own(visit, server):
    page, requests = visit(size="phone"), []
    page.on("requestfinished", lambda request: requests.append((request.url, request.sizes())))
    frames = []
    page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda text: frames.append(text))
    )
    page.goto("/", wait_until="networkidle")
    button(page, "开始游戏").click()
    sit(page)
    page.wait_for_load_state("networkidle")
    received = sum(
        sizes["responseBodySize"] + sizes["responseHeadersSize"] for _, sizes in requests
    )
    received += len("".join(frames).encode())
    print(f"{received / 1000:.0f} KB in {len(requests)} requests")
    assert 20_000 < received < 150_000
    assert all(url.startswith(server.url) for url, _ in requests)
