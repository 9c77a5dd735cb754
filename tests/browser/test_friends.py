from contextlib import ExitStack

import pytest
from django.conf import settings
from django.core.management import call_command
from playwright.sync_api import expect

from games.models import Action, Game, LedgerEntry, Room, Seat
from tests.support.browsers import OUTAGE, button, sit, state, take_turn
from tests.support.servers import wait_until

pytestmark = pytest.mark.django_db(transaction=True)


def play(pages, until=lambda now: False):
    while True:
        for page in pages:
            now = state(page)
            if until(now) or not now["turn"]:
                return
            if now["turn"] == "me" and "autopilot" not in now:
                take_turn(page, now)


def test_three_friends_play_two_deals_through_a_reload_a_time_out_and_a_crash(visit, new_server):
    with ExitStack() as stack:
        # Only Redis carries news between processes; without it, a site is one process.
        servers = [
            stack.enter_context(new_server(DDZ_CLOCK_SCALE=0.1))
            for _ in range(2 if settings.REDIS_URL else 1)
        ]
        options = {"size": "phone", "expected": OUTAGE, "reduced_motion": "reduce"}
        pages = host, second, third = [visit(on=servers[-(n % 2)], **options) for n in range(3)]
        host.goto("/")
        host.get_by_role("link", name="好友桌").click()
        host.get_by_role("radio", name="不限时").check()
        button(host, "开一桌").click()
        code = host.locator(".room-code").inner_text()
        second.goto(host.locator("#invite").inner_text().replace(servers[0].url, servers[-1].url))
        third.goto("/friends/")
        third.get_by_label("有桌号").fill(code.lower())
        third.keyboard.press("Enter")
        for page, name in ((second, "小红"), (third, "小刚")):
            page.get_by_label("你的昵称").fill(name)
            button(page, "入座").click()
            expect(host.locator(".places")).to_contain_text(name)
        button(host, "开始游戏").click()
        for page in pages:
            sit(page)

        button(second, "聊天").click()
        button(second, "大家好！").click()
        expect(host.locator("#phrase_right")).to_have_text("大家好！")
        play(pages, until=lambda now: int(now["ply"]) > 6)
        third.reload()
        sit(third)
        servers[-1].kill()
        expect(second.locator("#connection")).to_be_visible()
        servers[-1].start()
        for page in pages:
            sit(page)
        play(pages)

        button(host, "再来一局").click()
        host.get_by_role("radio", name="30 秒").check()
        expect(host.locator(".places")).to_contain_text("累计")
        for page in (second, third):
            button(page, "再来一局").click()
        for page in pages:
            page.locator(
                '#state > [data-phase="bidding"], #state > [data-phase="playing"]'
            ).wait_for(state="attached")
            sit(page)
        expect(host.locator(".clock")).to_be_visible()
        expect(host.locator(".seat", has_text="托管").first).to_be_visible()
        button(host, "设置").click()
        host.get_by_role("radio", name="不限时").check()
        wait_until(lambda: Room.objects.get().clock == 0)
        for page in pages:
            page.reload()
            sit(page)
        play(pages)
    assert Action.objects.filter(actor="autopilot").exists()
    assert [len(game.client_seeds) for game in Game.objects.exclude(landlord=None)] == [3, 3]
    assert not Seat.objects.exclude(bot="").exists()
    assert not LedgerEntry.objects.exists()
    call_command("audit")
