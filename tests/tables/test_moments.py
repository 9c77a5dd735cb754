"""The big moments, and a newcomer's first game."""

import pytest
from playwright.sync_api import expect

from tests.support.browsers import button, card, look_again, sit
from tests.support.deals import BOMB_AND_RUN, ONE_PLAY, deal_of
from tests.support.games import WIN_AT_ONCE, advance, new_user, rigged

pytestmark = pytest.mark.django_db(transaction=True)
NOTE_MOMENTS = """() => {
  const moment = document.getElementById("moment");
  window.moments = [];
  const note = () => moments.push(`${moment.dataset.kind} ${moment.innerText}`);
  new MutationObserver(note).observe(moment, { childList: true });
}"""


@pytest.mark.parametrize(
    ("deal", "turns", "moments"),
    [
        (
            deal_of("345678899TTJJJQQQ", bottom="BR2"),
            [["34567"], ["", "", "8899TT"], ["", "", "JJJQQQ"], ["", "", "BR"], ["", "", "2"]],
            ["straight 顺子", "pair_run 连对", "plane 飞机", "rocket 王炸", "spring 春天"],
        ),
        (
            deal_of("3", "4444", "55556789TJQKA6789"),
            [
                ["3", "4444"],
                ["5555", "", "", "6789TJQKA"],
                ["", "", "6", "", "", "7", "", "", "8"],
                ["", "", "9"],
            ],
            ["bomb 炸弹", "straight 顺子", "counter_spring 反春天"],
        ),
    ],
)
def test_each_big_moment_gets_its_name_and_its_own_effect(
    visit, slow_server, user, deal, turns, moments
):
    page = visit(user, on=slow_server)
    sit(page, table := rigged(user, deal, 3))
    page.evaluate(NOTE_MOMENTS)
    for script in turns:
        table = advance(table, *script)
        look_again(page)
        expect(page.locator("#state > *")).to_have_attribute("data-ply", str(table.ply))
    expect(page.locator("#moment")).to_contain_text("春天")
    assert page.evaluate("moments") == moments
    expect(page.locator("#moment")).to_have_css("pointer-events", "none")


def test_a_first_game_teaches_each_control_once_and_can_be_skipped(visit, slow_server, user):
    page = visit(user, on=slow_server, size="phone")
    sit(page, rigged(user, BOMB_AND_RUN))
    guide = page.locator("#guide")
    expect(guide).to_contain_text("争取当地主", use_inner_text=True)
    button(page, "3分").tap()
    expect(guide).to_contain_text("点牌选中", use_inner_text=True)
    card(page, "B").tap()
    expect(guide).to_contain_text("能出就点", use_inner_text=True)
    button(page, "跳过").tap()
    page.reload()
    sit(page)
    expect(guide).to_be_hidden()


def test_a_second_game_teaches_nothing(visit):
    user = new_user()
    rigged(user, ONE_PLAY, *WIN_AT_ONCE)
    sit(page := visit(user), rigged(user))
    expect(page.locator("#guide")).to_have_count(0)
