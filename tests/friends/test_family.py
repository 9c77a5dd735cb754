"""A whole evening: five people, a match with both house rules, and a server that dies."""

from collections import Counter
from contextlib import ExitStack

import pytest
from django.conf import settings
from django.core.management import call_command
from playwright.sync_api import expect

from games.engine.scoring import settle
from games.friends.models import Member
from games.models import Game
from games.scores.models import LedgerEntry
from games.tables.table import Table
from tests.support.browsers import OUTAGE, button, sit, state, take_turn
from tests.support.servers import wait_until

pytestmark = pytest.mark.django_db(transaction=True)
NAMES = ["老王", "小红", "小刚", "奶奶", "二舅"]


def gather(pages, servers):
    host, *guests = pages.values()
    host.goto("/")
    host.get_by_role("link", name="好友桌").click()
    host.get_by_label("你的昵称").fill(NAMES[0])
    host.get_by_text("头像、玩法和其他设置").click()
    for choice in ("爷爷", "3 局", "输家下桌", "不限时"):
        host.get_by_role("radio", name=choice).check()
    for rule in ("加倍", "不洗牌"):
        host.get_by_role("checkbox", name=rule).check()
    button(host, "开一桌").click()
    code, link = host.locator(".room-code").inner_text(), host.locator("#invite").inner_text()
    for number, (name, page) in enumerate(zip(NAMES[1:], guests, strict=True), 1):
        if number % 2:
            page.goto(link.replace(servers[0].url, servers[-1].url))
        else:
            page.goto("/friends/")
            page.get_by_label("有房间号").fill(code)
            page.keyboard.press("Enter")
            page.wait_for_url("**/t/*/")
        page.get_by_label("你的昵称").fill(name)
        button(page, "入座" if number < 3 else "排队上桌").click()
        expect(host.locator(".seating")).to_contain_text(name)
    wait_until(lambda: Member.objects.exclude(queued_at=None).count() == 2)
    button(host, "开始游戏").click()


def join_the_deal(pages, number):
    """Everyone's page follows by itself, the loser's too. Returns the players'."""
    wait_until(lambda: Game.objects.count() == number)
    game = Game.objects.latest("pk")
    for page in pages.values():
        page.locator(f'#table [data-game="{game.slug}"]').wait_for(state="attached")
        sit(page)
    return [pages[seat.nickname] for seat in game.seats.all()]


def play_by_hand(players, turns):
    while turns:
        for page in players:
            if turns and "mine" in (now := state(page)):
                take_turn(page, now)
                turns -= 1


def test_five_play_a_match_with_the_loser_giving_way_through_a_crash(visit, new_server):
    with ExitStack() as stack:
        # Only Redis carries news between processes; without it, a site is one process.
        servers = [stack.enter_context(new_server()) for _ in range(2 if settings.REDIS_URL else 1)]
        options = {"size": "phone", "expected": OUTAGE, "reduced_motion": "reduce"}
        pages = {name: visit(on=servers[-(n % 2)], **options) for n, name in enumerate(NAMES)}
        gather(pages, servers)
        for number in (1, 2, 3):
            players = join_the_deal(pages, number)
            watcher = next(page for page in pages.values() if page not in players)
            expect(watcher.locator("#hand .card")).to_have_count(0)
            play_by_hand(players, 5 if number == 1 else 1)
            if number == 1:
                expect(watcher.locator(".factor")).to_have_count(3)
                expect(watcher.locator("#open_hand .card").first).to_be_visible()
                button(watcher, "聊天").click()
                button(watcher, "快点吧，茶都凉啦！").click()
                expect(players[1].locator("#phrase_room")).to_contain_text("茶都凉啦")
            if number == 2:
                servers[-1].kill()
                servers[-1].start()
            for page in players:
                sit(page)
                button(page, "托管").click()
            for page in pages.values():
                expect(page.locator("#next_deal .row")).to_be_visible(timeout=60_000)
            for member in Member.objects.exclude(index=None) if number < 3 else ():
                pages[member.nickname].locator("#again").click()

        page = pages["奶奶"]
        page.get_by_role("link", name="战报").click()
        button(page, "存成图片").click()
        expect(page.locator("#picture img")).not_to_have_js_property("naturalWidth", 0)
        shown = dict(
            zip(
                page.locator(".ranking strong").all_inner_texts(),
                map(int, page.locator(".ranking b").all_inner_texts()),
                strict=True,
            )
        )
    logged, tables = Counter(), [Table.load(game.pk) for game in Game.objects.order_by("pk")]
    for table in tables:
        for seat, score in zip(table.seats, settle(table.state).scores, strict=True):
            logged[seat.nickname] += score
    assert shown == dict(logged)
    assert "奶奶" in [seat.nickname for seat in tables[1].seats]
    assert all(len(table.game.client_seeds) == 3 for table in tables)
    assert not LedgerEntry.objects.exists()
    call_command("audit")
