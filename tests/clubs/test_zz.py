import pytest, time, random
from datetime import timedelta
from django.utils import timezone
from playwright.sync_api import expect
from axe_playwright_python.sync_playwright import Axe
from tests.support.browsers import button
from tests.support.games import *
from tests.support.puzzles import *
from .support import *
from games.clubs.models import *
from games.friends.models import Room

pytestmark = pytest.mark.django_db(transaction=True)


def test_shots(visit):
    def shot(p, n, full=True):
        p.wait_for_timeout(400)
        p.screenshot(path=f"/tmp/friends_shots/{n}.png", full_page=full)
        v = [
            (x["id"], x["nodes"][0]["html"])
            for x in Axe().run(p, options={"preload": False}).response["violations"]
            if x["impact"] in ("serious", "critical")
        ]
        print("AXE", n, v, p.evaluate("document.scrollingElement.scrollWidth"))

    us = [new_user(n) for n in ("老王", "住在三单元五楼爱打牌的王奶奶和她的小花猫", "小刚", "Mei")]
    days = short_day()
    club = club_of(*us)
    p = visit(us[0], size="small")
    n = visit(size="small")
    n.goto("/clubs/")
    shot(n, "a")
    n.get_by_label("圈名").fill("办公室")
    button(n, "建一个圈").click()
    n.locator("#invite").wait_for()
    shot(n, "b")
    r = random.Random(1)
    for u in us[:3]:
        for d in days[: r.randint(2, 5)]:
            finish_daily(u, d, r.choice([-100, 200, -3200, 12800]))
    WeekStanding.objects.create(
        club=club,
        monday=club.open_week - timedelta(7),
        nickname="小刚",
        portrait="boy",
        rank=1,
        tenths=500,
        deals=1,
    )
    t = play_out(friends_game(us[2], us[1]))
    ClubTable.objects.create(club=club, room=t.game.room)
    n.goto(club.get_absolute_url())
    n.get_by_label("昵称").fill("Mei")
    button(n, "我就是上面填的这个人").click()
    expect(n.locator("#ways_in")).to_contain_text("已经申请")
    shot(n, "c")
    p.goto(club.get_absolute_url())
    shot(p, "d")
    button(p, "复制成文字").click()
    shot(p, "g", False)
    p.keyboard.press("Escape")
    button(p, "是本人").click()
    expect(n.locator("#today")).to_be_visible()
    p.goto(club.get_absolute_url() + "members/")
    shot(p, "e")
    p.goto("/")
    shot(p, "f")
    p.goto(t.game.match.get_absolute_url())
    shot(p, "h")


def test_speed(user, me):
    deals = [d for k in range(7) for d in short_day(this_monday() + timedelta(k))]
    club = full_club(user, deals, daily_game(user, deals[0], AT_ONCE).seats[0], random.Random(1))
    u = club.get_absolute_url()
    for path in (u, u + "members/", u + "past/", f"{u}weeks/{club.open_week}/", "/"):
        ts = []
        for _ in range(5):
            a = time.process_time()
            assert me.get(path).status_code == 200
            ts.append(time.process_time() - a)
        print("CPU", path, round(1000 * sorted(ts)[2]))
