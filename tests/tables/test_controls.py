import re

import pytest
from playwright.sync_api import expect

from games.bots.hints import hints
from games.engine.cards import ranks_of
from games.models import Action, Player
from tests.support.browsers import (
    OUTAGE,
    await_turn,
    button,
    card,
    look_again,
    middle,
    selected,
    sit,
)
from tests.support.deals import BOMB_AND_RUN, ONE_PLAY, PARTNER_IS_WINNING, deal_of
from tests.support.games import advance, new_user, rigged
from tests.support.servers import wait_until

pytestmark = pytest.mark.django_db(transaction=True)
DELAY = """
const send = WebSocket.prototype.send;
window.sent = [];
WebSocket.prototype.send = function (text) {
  if (!text.includes("pong")) sent.push(JSON.parse(text).do);
  setTimeout(() => send.call(this, text), 300);
};
"""


def centre(page, name):
    return middle(card(page, name))


class Finger:
    """Real touch events, as the browser gets them from a screen."""

    def __init__(self, page):
        self.page, self.devtools = page, page.context.new_cdp_session(page)

    def touch(self, kind, name=None):
        points = [centre(self.page, name)] if name else []
        self.devtools.send(
            "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points}
        )

    def swipe(self, first, *others):
        self.touch("Start", first)
        for name in others:
            self.touch("Move", name)
        self.touch("End")


def set_pace(page, name):
    button(page, "设置").click()
    page.get_by_role("radio", name=name).check()
    page.keyboard.press("Escape")


def test_a_swipe_selects_skips_nothing_toggles_once_and_deselects(visit, user):
    page = visit(user, size="phone")
    sit(page, table := rigged(user, BOMB_AND_RUN, 3))
    hand, finger = list(table.state.hands[0]), Finger(page)
    finger.swipe(hand[1], hand[8], hand[4])
    assert selected(page) == hand[1:9]
    finger.swipe(hand[3], hand[6])
    assert selected(page) == [*hand[1:3], *hand[7:9]]
    card(page, hand[1]).tap()
    card(page, hand[15]).tap()
    assert selected(page) == [hand[2], *hand[7:9], hand[15]]
    button(page, "重选").tap()
    assert selected(page) == []


def test_the_mouse_and_the_arrow_keys_select(visit, user):
    page = visit(user)
    sit(page, table := rigged(user, BOMB_AND_RUN, 3))
    hand = list(table.state.hands[0])
    page.mouse.move(**centre(page, hand[19]))
    page.mouse.down()
    page.mouse.move(**centre(page, hand[15]))
    page.mouse.up()
    assert selected(page) == hand[15:]
    expect(page.locator("#hint-line")).to_have_text("顺子 · 可以出")
    page.keyboard.press("Escape")
    for key in (
        "ArrowRight",
        "ArrowUp",
        "ArrowRight",
        "ArrowUp",
        "ArrowRight",
        "ArrowUp",
        "ArrowDown",
    ):
        page.keyboard.press(key)
    assert selected(page) == ["R", "B"]
    page.keyboard.press("Space")
    assert selected(page) == ["R", "B"]  # the leader can't pass, and Space is no click
    page.keyboard.press("Enter")
    expect(page.locator("#centre .times")).to_have_text("×6")


def test_a_selection_a_swipe_and_the_focus_survive_the_bots_moves(visit, slow_server, user):
    page = visit(user, on=slow_server, size="phone")
    sit(page, table := rigged(user, deal_of("3456789TJQKA", bottom="BR2"), 2))
    hand, finger = list(table.state.hands[0]), Finger(page)
    card(page, hand[16]).tap()
    finger.touch("Start", hand[0])
    finger.touch("Move", hand[1])
    advance(table, 0, 0)  # the player is landlord now, so even the hand is redrawn
    look_again(page)
    expect(page.locator("#hand .fresh")).to_have_count(3)
    finger.touch("Move", hand[3])
    finger.touch("End")
    assert {*hand[:4], hand[16]} <= set(selected(page))
    expect(card(page, hand[16])).to_be_focused()


def test_hints_cycle_and_wrap(visit, user):
    page = visit(user)
    sit(page, table := rigged(user, deal_of("33445566778899TA2", "", "K", first=2), 3, "K"))
    first, second = (play.ranks for play in hints(table.view(0).position) if play.ranks)
    button(page, "提示").click()
    expect(page.locator("#hint-line")).to_have_text(re.compile("单张 · 可以出|建议不出"))
    seen = [selected(page)[0][0]]
    for _ in range(2):
        page.keyboard.press("H")
        seen.append(selected(page)[0][0])
    page.keyboard.press("Escape")
    page.keyboard.press("H")
    assert [*seen, selected(page)[0][0]] == [first, second, first, first]
    page.mouse.click(**middle(page.locator(".field-of-play")))
    assert selected(page) == []
    button(page, "不出").click()
    wait_until(lambda: Action.objects.filter(ply=3, seat=0, value="").exists())


@pytest.mark.parametrize(
    ("mode", "script", "names"),
    [
        ("points", [1], ["不叫", "2分", "3分"]),
        ("rob", [0], ["不叫", "叫地主"]),
        ("rob", [1], ["不抢", "抢地主"]),
    ],
)
def test_only_open_bids_are_offered_by_button_and_key(
    visit, slow_server, user, mode, script, names
):
    page = visit(user, on=slow_server)
    sit(page, rigged(user, deal_of(first=2), *script, mode=mode))
    expect(page.locator("#bids button:enabled")).to_have_text(names)
    for key in ("1" if mode == "points" else "2", "Control+0", "0"):
        page.keyboard.press(key)
    expect(page.locator("#laid_me")).to_have_text(names[0])


def test_keys_rest_while_a_dialog_is_open_and_settings_apply_at_once(visit, new_server, user):
    with new_server(DDZ_PAUSE_SCALE=5) as server:
        page = visit(user, on=server, expected=OUTAGE)
        sit(page, rigged(user, ONE_PLAY))
        button(page, "设置").click()
        page.keyboard.press("3")
        page.get_by_label("声音").uncheck()
        page.get_by_label("记牌器").uncheck()
        page.get_by_role("radio", name="较快").check()
        page.keyboard.press("Escape")
        expect(page.locator(".counter")).to_have_count(0)
        button(page, "1分").click()
        expect(page.locator("#laid_me")).to_have_text("1分")
        set_pace(page, "极速")
        expect(page.locator("#state > *")).not_to_have_attribute("data-ply", "2", timeout=4500)
    assert list(Player.objects.values_list("sound", "counter", "pace")) == [
        (False, False, "instant")
    ]


def test_a_key_or_button_held_through_the_bots_turns_sends_nothing(visit, slow_server, user):
    page = visit(user, on=slow_server)
    page.add_init_script(DELAY)
    sit(page, table := rigged(user, deal_of("", "3", first=1), 3))
    page.keyboard.down("Space")
    button(page, "不出").hover()
    page.mouse.down()
    advance(table, "3", "")
    look_again(page)
    await_turn(page)
    page.keyboard.down("Space")  # the keyboard's repeat
    page.keyboard.up("Space")
    page.mouse.up()
    assert page.evaluate("sent") == []
    page.keyboard.press("Space")
    assert page.evaluate("sent") == ["play"]


def test_over_a_slow_connection_the_table_stays_true(visit, slow_server, user):
    page = visit(user, on=slow_server, size="phone")
    page.add_init_script(DELAY)
    sit(page, table := rigged(user, BOMB_AND_RUN, 3))
    page.evaluate("""() => {
        const line = document.getElementById("hint-line");
        const lifted = () => document.querySelectorAll("#hand [aria-pressed=true]").length;
        window.shown = [];
        const note = () => shown.push([lifted(), line.textContent]);
        new MutationObserver(note).observe(line, { childList: true });
    }""")
    twos = list(table.state.hands[0][2:6])
    for count, name in enumerate(twos, 1):
        card(page, name).tap()
        assert selected(page) == twos[:count]
        page.wait_for_timeout(120)
    expect(page.locator("#hint-line")).to_have_text("炸弹 · 可以出")
    assert {count for count, text in page.evaluate("shown") if "炸弹" in text} == {4}
    kinds = ["", "单张", "对子", "三张", "炸弹"]
    assert all(text.startswith(kinds[count]) for count, text in page.evaluate("shown") if text)
    button(page, "出牌").tap(trial=True)
    box = button(page, "出牌").bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    expect(page.locator("#laid_me .card")).to_have_count(4)
    assert page.evaluate("sent").count("play") == 1


def test_the_aids_counter_moves_badges_and_autopilot(visit, slow_server, user):
    page = visit(user, on=slow_server)
    deal = deal_of("22BR", "", "33344455566677789", bottom="TJQ", first=2)
    sit(page, rigged(user, deal, 3, "333444555666777"))
    assert page.locator(".counter dd").all_inner_texts()[:2] == ["0", "0"]
    expect(page.locator("#seat_right")).to_contain_text("队友")
    button(page, "记录").click()
    expect(page.locator("#moves li")).to_have_count(2)
    page.keyboard.press("Escape")
    button(page, "托管").click()
    button(page, "取消托管").click()
    expect(button(page, "提示")).to_be_visible()


def test_a_last_card_wears_a_badge_and_a_lost_cause_lights_the_pass(visit, slow_server, user):
    page = visit(user, on=slow_server)
    deal = deal_of("", "", "3456789TJQKA3456B", bottom="7R9", first=2)
    sit(page, rigged(user, deal, 3, "3456789TJQKA", "", "", "34567", "", "", "BR"))
    expect(page.locator("#seat_left")).to_contain_text("报单")
    expect(page.locator("#pass")).not_to_have_css(
        "box-shadow", page.locator("#hint").evaluate("b => getComputedStyle(b).boxShadow")
    )


def test_moves_are_heard_and_spoken_until_the_sound_is_off(visit, user):
    page = visit(user)
    page.add_init_script("""
        window.heard = [];
        const start = AudioBufferSourceNode.prototype.start;
        AudioBufferSourceNode.prototype.start = function (at) {
            heard.push("noise");
            start.call(this, at);
        };
        window.SpeechSynthesisUtterance = function (text) { this.text = text; };
        speechSynthesis.getVoices = () => [{ lang: "zh-CN", localService: true }];
        speechSynthesis.speak = ({ text }) => text && heard.push(text);
    """)
    sit(page, rigged(user, BOMB_AND_RUN, 3))
    for name in "BR":
        card(page, name).click()
    button(page, "出牌").click()
    expect(page.locator("#state > *")).to_have_attribute("data-ply", "5")
    assert page.evaluate("heard.splice(0)") == ["noise", "王炸", "要不起", "要不起"]
    button(page, "设置").click()
    page.get_by_label("声音").uncheck()
    page.keyboard.press("Escape")
    button(page, "提示").click()
    button(page, "出牌").click()
    expect(page.locator("#state > *")).not_to_have_attribute("data-ply", "5")
    assert page.evaluate("heard") == []


def test_advice_to_pass_lights_the_pass_and_still_selects_an_answer(visit, user):
    page = visit(user)
    sit(page, rigged(user, *PARTNER_IS_WINNING))
    page.keyboard.press("H")
    expect(page.locator("#hint-line")).to_have_text("建议不出")
    expect(page.locator("#pass")).to_have_class(re.compile("advised"))
    assert len(selected(page)) == 1


@pytest.mark.parametrize("smart", [False, True])
def test_a_swipe_names_the_play_inside_it_and_a_hint_or_smart_picking_narrows_to_it(visit, smart):
    user = new_user(settings={"smart_pick": smart})
    page = visit(user, size="sideways")
    sit(page, table := rigged(user, deal_of("8887654BR2222AAAK", bottom="KKQ"), 3))
    swiped = table.state.hands[0][-7:]
    Finger(page).swipe(swiped[0], swiped[-1])
    if not smart:
        expect(page.locator("#hint-line")).to_contain_text("里面有顺子 4–8")
        assert len(selected(page)) == 7
        button(page, "提示").tap()
    expect(page.locator("#hint-line")).to_have_text("顺子 · 可以出")
    assert ranks_of(selected(page)) == "45678"


@pytest.mark.parametrize(("smart", "lifted"), [(False, "9"), (True, "99")])
def test_smart_picking_lifts_the_pair_that_answers_one(visit, smart, lifted):
    user = new_user(settings={"smart_pick": smart})
    page = visit(user, size="phone")
    sit(page, table := rigged(user, deal_of("999", "", "44", first=2), 3, "44"))
    card(page, next(name for name in table.state.hands[0] if name[0] == "9")).tap()
    assert ranks_of(selected(page)) == lifted
