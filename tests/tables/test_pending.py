"""A move shows for as long as it can be played, and only an amount that could be read is paid."""

import pytest
from playwright.sync_api import expect

from games.models import Action, Game
from games.scores.models import LedgerEntry
from tests.support.browsers import OUTAGE, button, card, look_again, middle, selected, sit
from tests.support.deals import BOMB_AND_RUN
from tests.support.games import advance, friends_game, new_user, rigged

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_play_sent_over_a_silent_connection_shows_until_it_is_played(visit, relay, user):
    page = visit(user, on=relay, size="small", expected=OUTAGE)
    page.clock.install()
    sit(page, rigged(user, BOMB_AND_RUN, 3))
    card(page, "B").tap()
    button(page, "出牌").tap(trial=True)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    relay.fall_silent()
    button(page, "出牌").tap()
    assert page.inner_text("#hint-line") == "正在发送…"
    page.touchscreen.tap(**middle(button(page, "重选")))
    page.touchscreen.tap(**middle(page.locator(".field-of-play")))
    card(page, "B").tap()
    page.clock.run_for(1000)
    assert selected(page) == ["B"]
    assert "网络较慢" in page.inner_text("#hint-line")
    card(page, "R").tap()  # the next play can be picked meanwhile
    relay.come_back()
    expect(card(page, "B")).to_have_count(0)
    assert (Action.objects.get(ply=2).value, selected(page)) == ("B", ["R"])


def test_a_move_made_offline_is_withdrawn_by_second_thoughts(visit, slow_server, user):
    page = visit(user, on=slow_server, expected=OUTAGE)
    sit(page, rigged(user, BOMB_AND_RUN, 3))
    for second_thought in (button(page, "重选"), card(page, "R")):
        card(page, "B").click()
        page.context.set_offline(True)
        expect(page.locator("#connection")).to_be_visible()
        button(page, "出牌").click()
        expect(page.locator("#hint-line")).to_contain_text("连上之后")
        second_thought.click()
        expect(page.locator("#hint-line")).not_to_contain_text("连上之后")
        page.context.set_offline(False)
        sit(page)
    expect(page.locator("#hint-line")).to_have_text("王炸 · 可以出")
    assert Action.objects.count() == 2


def test_leaving_for_free_over_a_silent_connection_shows_and_can_be_taken_back(visit, relay, user):
    page = visit(user, on=relay, expected=OUTAGE)
    sit(page, rigged(user))
    relay.fall_silent()
    button(page, "回大厅").click()
    expect(page.locator('#leaving [data-note="slow"]')).to_be_visible()
    button(page, "继续打").click()
    relay.come_back()
    button(page, "3分").click()
    expect(page.locator("#hand .fresh")).to_have_count(3)
    assert Game.objects.get().outcome == "under_way"


def test_a_new_cost_of_leaving_is_agreed_to_only_once_it_could_be_read(visit, slow_server, user):
    page, sent = visit(user, on=slow_server, size="phone"), []
    page.on("websocket", lambda socket: socket.on("framesent", lambda text: sent.append(text)))
    page.clock.install()
    sit(page, table := rigged(user, BOMB_AND_RUN, 3, tier="master"))
    button(page, "回大厅").tap()
    leave = button(page, "确定离开")
    leave.tap(trial=True)
    leave.focus()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    advance(table, "2222")
    look_again(page)
    expect(page.locator("#leaving strong")).to_have_text("1200")
    expect(leave).to_be_focused()
    page.clock.run_for(600)
    page.touchscreen.tap(**middle(leave))
    page.keyboard.press("Enter")
    page.clock.resume()
    leave.tap(trial=True)
    assert [text for text in sent if "pong" not in text] == []
    with page.expect_navigation():
        leave.tap()
    assert LedgerEntry.objects.get().change == -1200


def test_a_dialog_that_is_redrawn_keeps_the_focus(visit):
    users = [new_user() for _ in range(3)]
    page = visit(users[0])
    sit(page, friends_game(*users, clock=0))
    page.locator('.top [data-opens="room"]').click()
    control = page.locator("#room .fairness")
    control.focus()
    before = control.element_handle()
    page.evaluate("""() => {
        const panel = document.querySelector('#room .fairness').closest('[data-panel]');
        htmx.swap(panel, panel.innerHTML, { swapStyle: 'innerHTML' });
    }""")
    before.wait_for_element_state("hidden")
    expect(control).to_be_focused()


def test_back_closes_a_dialog_and_otherwise_leaves_the_page(visit, slow_server, user):
    page = visit(user, on=slow_server)
    page.goto("/help/")
    sit(page, table := rigged(user, BOMB_AND_RUN, 3))
    for name in ("回大厅", "设置"):
        button(page, name).click()
        page.evaluate("history.back()")
        expect(page.locator("dialog[open]")).to_have_count(0)
        assert page.url.endswith(table.game.get_absolute_url())
    button(page, "回大厅").click()
    button(page, "继续打").click()
    page.evaluate("history.back()")
    page.wait_for_url("**/help/")
