"""A tap does what the player could see when they made it, once."""

from itertools import count

import pytest
from playwright.sync_api import expect

from accounts.models import User
from games.engine.dealing import Shuffle
from games.engine.rules import Rules
from games.friends.models import Room
from games.models import Action, Game, Player, Seat
from games.scores.kind import start_scored
from games.scores.models import LedgerEntry
from games.tables.seeds import ServerSeed
from games.tables.table import Table
from tests.support.browsers import OUTAGE, button, card, look_again, middle, sit, state
from tests.support.deals import BOMB_AND_RUN, ONE_PLAY, deal_of
from tests.support.games import SEED, WIN_AT_ONCE, advance, new_user, rigged
from tests.support.servers import wait_until

pytestmark = pytest.mark.django_db(transaction=True)
PASSWORD = "飞机带翅膀1234"
BOT_ABOUT_TO_WIN = deal_of("", WIN_AT_ONCE[1][:17], bottom="TJQ", first=1)


@pytest.fixture
def still_table(visit, slow_server, user):
    """A table on which time passes only when the test says so. It lists the commands sent."""

    def still_table(table):
        page, sent = visit(user, on=slow_server, size="phone", reduced_motion="reduce"), []
        page.on("websocket", lambda socket: socket.on("framesent", lambda text: sent.append(text)))
        page.clock.install()
        sit(page, table)
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)
        return page, lambda: [text for text in sent if "pong" not in text]

    return still_table


def test_a_tap_meant_for_a_card_does_not_land_on_the_result(still_table, user):
    page, _ = still_table(table := rigged(user, BOT_ABOUT_TO_WIN, 3))
    advance(table, WIN_AT_ONCE[1])
    look_again(page)
    again = middle(page.locator("#again"))
    page.clock.run_for(150)
    page.touchscreen.tap(**again)
    page.keyboard.press("Enter")
    page.clock.run_for(1000)
    expect(page.locator("form[data-busy]")).to_have_count(0)
    assert Game.objects.count() == 1
    with page.expect_navigation():
        page.touchscreen.tap(**again)


def test_a_double_tap_on_stop_autopilot_makes_no_bid(still_table, user):
    table = rigged(user)
    Seat.objects.filter(user=user).update(autopilot=True)
    page, sent = still_table(table)
    spot = middle(button(page, "取消托管"))
    spot["x"] += 40  # where a bid will be
    page.touchscreen.tap(**spot)
    expect(button(page, "2分")).to_be_visible()
    page.clock.run_for(150)
    page.touchscreen.tap(**spot)
    page.clock.run_for(500)
    page.touchscreen.tap(**middle(button(page, "1分")))
    expect(page.locator("#laid_me")).to_have_text("1分")
    assert len(sent()) == 2


@pytest.mark.parametrize("by", ["finger", "key"])
def test_a_double_pass_does_not_pass_the_next_deal_unseen(still_table, user, by):
    def first_bidders(seed):
        return [Shuffle(seed.value, (SEED,), n).deal(Rules()).first for n in (0, 1)]

    seed = next(s for n in count() if first_bidders(s := ServerSeed(f"{n:032x}")) == [1, 0])
    game = start_scored(user, seed, SEED, tier="novice", mode="points").game
    page, sent = still_table(advance(Table.load(game.pk), 0, 0))
    spot = middle(button(page, "不叫"))
    for redeals in "11":
        page.touchscreen.tap(**spot) if by == "finger" else page.keyboard.press("0")
        expect(page.locator("#state > *")).to_have_attribute("data-redeals", redeals)
        page.clock.run_for(150)
    page.clock.run_for(500)
    page.keyboard.press("1")
    expect(page.locator("#laid_me")).to_have_text("1分")
    assert len(sent()) == 2


def test_a_double_tap_on_the_way_out_neither_leaves_nor_closes_the_question(still_table, user):
    page, sent = still_table(rigged(user, BOMB_AND_RUN, 3))
    spot = middle(button(page, "回大厅"))
    page.touchscreen.tap(**spot)
    page.clock.run_for(150)
    for second_tap in (spot, middle(button(page, "确定离开"))):
        page.touchscreen.tap(**second_tap)
    expect(page.locator("#leaving")).to_be_visible()
    assert sent() == []


def test_the_question_about_leaving_goes_when_the_game_ends(visit, slow_server, user):
    page = visit(user, on=slow_server)
    sit(page, table := rigged(user, BOT_ABOUT_TO_WIN, 3))
    button(page, "回大厅").click()
    advance(table, WIN_AT_ONCE[1])
    look_again(page)
    expect(page.locator(".result")).to_be_visible()
    expect(page.locator("#leaving")).to_be_hidden()


@pytest.mark.parametrize(
    ("path", "fields", "submit", "notice"),
    [
        ("/accounts/signup/", ["username", "password1", "password2"], "注册", "欢迎你"),
        (
            "/accounts/password/",
            ["old_password", "new_password1", "new_password2"],
            "修改密码",
            "已修改",
        ),
        ("/friends/", [], "开一桌", "房间号"),
        ("/", [], "确定", "战绩已清零"),
    ],
)
def test_a_form_tapped_twice_over_a_slow_line_is_sent_once(
    visit, relay, path, fields, submit, notice
):
    user = new_user(is_guest="signup" in path, password=PASSWORD)
    rigged(user, ONE_PLAY, *WIN_AT_ONCE)
    page, posts = visit(user, on=relay), []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    page.goto(path)
    for name in fields:
        page.fill(f'[name="{name}"]', PASSWORD + "x" * name.startswith("new"))
    if path == "/":
        button(page, "积分和战绩重新开始").click()
    button(page, submit).click(trial=True)
    relay.delay, spot = 0.7, middle(button(page, submit))
    for _ in range(2):
        page.mouse.click(**spot)
        page.wait_for_timeout(250)
    relay.delay = 0
    expect(page.locator("body")).to_contain_text(notice)
    page.goto("/")
    expect(page.locator("#score")).to_have_text("1000" if path == "/" else "1120")
    assert (len(posts), User.objects.count(), Room.objects.count() <= 1) == (1, 1, True)


@pytest.mark.parametrize("known", [True, False])
def test_leaving_that_was_taken_back_offline_never_happens(visit, relay, user, known):
    page = visit(user, on=relay, expected=OUTAGE)
    sit(page, rigged(user, BOMB_AND_RUN, 3))
    page.context.set_offline(True) if known else relay.fall_silent()
    for name in ("回大厅", "确定离开", "继续打"):
        button(page, name).click()
    page.context.set_offline(False) if known else relay.come_back()
    sit(page)
    card(page, "B").click()
    button(page, "出牌").click()
    wait_until(lambda: Action.objects.filter(ply=2).exists())
    assert not LedgerEntry.objects.exists()
    assert Action.objects.get(ply=2).value == "B"


def test_a_play_made_offline_is_announced_and_arrives_whatever_is_tapped_next(visit, user):
    page = visit(user, expected=OUTAGE)
    sit(page, rigged(user, BOMB_AND_RUN, 3))
    page.context.set_offline(True)
    card(page, "B").click()
    button(page, "出牌").click()
    expect(page.locator("#hint-line")).to_have_text("连上之后就替你发出这一手")
    button(page, "记录").click()
    page.context.set_offline(False)
    expect(page.locator('#moves [data-face="B"]')).to_be_visible()


@pytest.mark.parametrize("name", ["托管", "设置"])
def test_keys_play_again_after_a_button_was_used_by_keyboard(visit, slow_server, user, name):
    page = visit(user, on=slow_server)
    sit(page, rigged(user, BOMB_AND_RUN, 3))
    button(page, name).press("Enter")
    if name == "托管":
        button(page, "取消托管").press("Enter")
    else:
        page.keyboard.press("Escape")
    expect(page.locator("#hint")).to_be_visible()
    expect(page.locator("#hand :focus")).to_have_count(1)
    page.keyboard.press("H")
    expect(page.locator("#hint-line")).to_contain_text("可以出")
    page.keyboard.press("Enter")
    expect(page.locator("#laid_me .card").first).to_be_visible()
    assert "autopilot" not in state(page)


def test_settings_of_two_tabs_both_stand_and_one_changed_offline_goes_back(visit, user):
    table, tabs = rigged(user), [visit(user, expected=OUTAGE) for _ in range(2)]
    for tab in tabs:
        sit(tab, table)
        button(tab, "设置").click()
    tabs[0].get_by_label("声音").uncheck()
    expect(tabs[1].get_by_label("声音")).not_to_be_checked()
    tabs[1].get_by_role("radio", name="较快").check()
    expect(tabs[0].get_by_role("radio", name="较快")).to_be_checked()
    tabs[0].context.set_offline(True)
    tabs[0].get_by_label("记牌器").click()
    expect(tabs[0].locator(".notice")).to_contain_text("没有回应")
    expect(tabs[0].get_by_label("记牌器", exact=True).last).to_be_checked()
    assert Player.objects.values_list("sound", "pace", "counter").get() == (False, "quick", True)


def test_playing_again_leaves_newer_lobby_choices_alone(visit, user):
    result, lobby = visit(user), visit(user)
    sit(result, rigged(user, ONE_PLAY, *WIN_AT_ONCE))
    lobby.goto("/")
    lobby.get_by_role("radio", name="高手场").check()
    wait_until(lambda: Player.objects.get().tier == "master")
    with result.expect_navigation():
        button(result, "再来一局").click()
    assert (Player.objects.get().tier, Game.objects.latest("pk").tier) == ("master", "novice")
