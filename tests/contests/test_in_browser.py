"""An office's contest: seven people over two rounds, on phones, through a crash."""

import json
from pathlib import Path

import pytest
from django.core.management import call_command
from playwright.sync_api import expect

from games.contests.models import Contest, ContestTry
from games.scores.models import LedgerEntry
from tests.support.browsers import OUTAGE, button, sit

from .support import standings_from

pytestmark = pytest.mark.django_db(transaction=True)
NAMES = ["老王", "小红", "小刚", "阿芳", "大李", "小周", "老赵"]
# Plays by the page's own controls, as a cautious player would: it leads its lowest card, and
# passes otherwise. Seven pages that were driven from here would take minutes.
PLAYER = """setInterval(() => {
  const state = document.querySelector("#table[data-connected] #state > [data-mine]")?.dataset;
  if (!state || !localStorage.plays || window.answered === state.ply) return;
  window.answered = state.ply;
  setTimeout(() => (window.answered = null), 1000);
  const bids = [...document.querySelectorAll("#bids button:enabled")];
  if (bids.length) return bids[Number(localStorage.plays) % bids.length].click();
  if ("canPass" in state) return document.getElementById("pass").click();
  const lowest = [...document.querySelectorAll("#hand [data-card]")].pop();
  if (lowest.getAttribute("aria-pressed") !== "true") lowest.click();
  document.getElementById("play").click();
}, 40)"""


def enter(page, link, name):
    page.goto(link)
    page.get_by_label("你的昵称").fill(name)
    button(page, "报名参赛").click()
    expect(page.locator(".ranking")).to_contain_text(name)


def seated_in(number):
    return set(
        ContestTry.objects.filter(deal__number=number).values_list("entrant__nickname", flat=True)
    )


def test_seven_play_two_rounds_as_one_vanishes_one_comes_late_and_the_server_dies(
    visit, new_server
):
    # No turn clock runs out, so only vanishing can start autopilot.
    with new_server(DDZ_CLOCK_SCALE=100, DDZ_PAUSE_SCALE=0.05) as server:
        options = {"on": server, "size": "phone", "expected": OUTAGE, "reduced_motion": "reduce"}
        pages = {name: visit(**options) for name in NAMES}
        for page in pages.values():
            page.add_init_script(PLAYER)
            page.set_default_timeout(120_000)  # six tables load at once
        organiser, *_, vanishing, late = pages.values()
        organiser.goto("/")
        organiser.get_by_role("link", name="比赛").click()
        organiser.get_by_label("比赛名称").fill("公司杯")
        organiser.get_by_role("radio", name="同时打").check()
        organiser.get_by_label("你的昵称").fill(NAMES[0])
        button(organiser, "办比赛").click()
        link = organiser.locator("#invite").inner_text()
        for name in NAMES[1:6]:
            enter(pages[name], link, name)
        expect(organiser.locator("#contest_status")).to_contain_text("6")
        button(organiser, "开始比赛").click()
        for name in NAMES[:6]:
            sit(pages[name])

        vanishing.close()
        del pages[NAMES[5]]
        enter(late, link, NAMES[6])
        expect(late.locator("#contest_status")).to_contain_text("下一轮")
        server.kill()
        server.start()
        organiser.evaluate("window.isFirstPage = true")
        for number, page in enumerate(pages.values(), 1):
            page.evaluate("number => localStorage.plays = number", number)
        expect(organiser.locator("#contest_next")).to_contain_text("比赛已结束", timeout=240_000)
        assert organiser.evaluate("window.isFirstPage")  # every deal opened in the same page

        organiser.get_by_role("link", name="排名").click()
        with organiser.expect_download() as download:
            organiser.get_by_role("link", name="下载 JSON").click()
        worked_out = standings_from(json.loads(Path(download.value.path()).read_bytes()))
        shown = {
            row.locator("strong").inner_text(): (
                int(row.locator(".rank").inner_text()),
                float(row.locator("b").inner_text().removesuffix("%")),
            )
            for row in organiser.locator(".ranking li").all()
        }
        assert "Traceback" not in server.log
    assert shown == worked_out
    assert set(shown) == set(NAMES)
    assert seated_in(3) == set(NAMES[:6])
    assert seated_in(4) == set(pages)
    assert Contest.objects.get().stage == "finished"
    assert not LedgerEntry.objects.exists()
    call_command("audit")
