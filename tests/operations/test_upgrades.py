"""What users stored with an earlier release opens whole. samples/README.md describes the data."""

import asyncio
import json
import re
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from random import Random

import pytest
from django.db import connection

from tests.support.clients import Visitor
from tests.support.screen import Screen
from tests.support.servers import Postgres, Server, manage, site_environment, wait_until
from tests.support.stored import unpack_site

SAMPLES = sorted(Path(__file__).with_name("samples").glob("*/"))
WAYS = {"sqlite": ["folder", "sqlite"], "postgresql": ["postgresql", "sqlite"]}[connection.vendor]


class Site:
    """A server on old data, and what the release that made the data showed."""

    def __init__(self, server, settings, shown):
        self.server, self.settings, self.shown = server, settings, shown

    def visitor(self, name):
        visitor, person = Visitor(), self.shown["people"][name]
        for cookie in person.keys() & {"sessionid", "ddz_session"}:
            visitor.cookies[cookie] = person[cookie]
        self.page(visitor, "/")
        return visitor

    def page(self, visitor, path):
        status, text = visitor.request(self.server, path)
        assert status == 200, (path, status, text)
        return text

    def score(self, visitor):
        return int(re.search(r'id="score"[^>]*>(-?\d+)', self.page(visitor, "/"))[1])

    def history(self, visitor):
        return re.findall(r'href="/games/([\w-]+)/"', self.page(visitor, "/history/"))

    def assert_audit_is_clean(self):
        audit = manage("audit", **self.settings)
        assert audit.returncode == 0, audit.stdout + audit.stderr


@pytest.fixture(
    scope="module",
    params=[(sample, way) for sample in SAMPLES for way in WAYS],
    ids=lambda param: f"{param[0].name}-{param[1]}",
)
def site(request, tmp_path_factory):
    """The old data folder as it lies, or a restored backup from either database."""
    sample, way = request.param
    source, folder = "sqlite" if way == "folder" else way, tmp_path_factory.mktemp("data")
    settings = {"DDZ_DATA_DIR": folder, "DATABASE_URL": "", "DDZ_PAUSE_SCALE": 0.01}
    with ExitStack() as stack:
        if connection.vendor == "postgresql":
            settings["DATABASE_URL"] = stack.enter_context(Postgres()).url
        if way == "folder":
            unpack_site(sample / "sqlite.zip", folder)
        else:
            restored = manage("restore", sample / f"{source}.zip", **settings)
            assert restored.returncode == 0, restored.stderr
        server = stack.enter_context(Server(**settings))
        yield Site(server, settings, json.loads((sample / f"{source}.json").read_bytes()))
        assert "Traceback" not in server.log


def test_the_audit_is_clean(site):
    site.assert_audit_is_clean()


def test_each_cookie_finds_its_score_and_its_games(site):
    for name, shown in site.shown["people"].items():
        visitor = site.visitor(name)
        record = re.search(r'id="record"[^>]*>([^<]+)', site.page(visitor, "/"))[1]
        assert site.score(visitor) == shown["score"]
        assert list(map(int, re.findall(r"\d+", record))) == shown["wins_and_losses"]
        assert site.history(visitor) == shown["history"]
        site.page(visitor, "/statistics/")
        for game in shown["history"]:
            site.page(visitor, f"/games/{game}/")
        for path, kept in shown.get("pages", {}).items():
            assert kept in site.page(visitor, path), path
        records = map(json.loads, site.page(visitor, "/history/games.jsonl").splitlines())
        for old, new in zip(shown["records"], records, strict=True):
            assert {key: new.get(key) for key in old} == old | {"format": new["format"]}


def test_passwords_still_work(site):
    for name, shown in site.shown["people"].items():
        if "password" in shown:
            visitor, form = Visitor(), {"username": name, "password": shown["password"]}
            site.page(visitor, "/accounts/login/")
            assert visitor.request(site.server, "/accounts/login/", form) == (302, "/")
            assert site.history(visitor) == shown["history"]


def test_only_the_shared_game_is_open_to_strangers(site):
    games = {game for shown in site.shown["people"].values() for game in shown["history"]}
    found = [game for game in games if Visitor().request(site.server, f"/games/{game}/")[0] == 200]
    assert found == [site.shown["shared"]]


def test_the_coachs_review_is_kept(site):
    review = site.shown["review"]
    visitor = site.visitor(review["player"])
    for step, chances in review["chances"].items():
        page = site.page(visitor, f"/games/{review['game']}/?step={step}")
        commentary = re.search(r'id="commentary".*?</div>', page, re.S)[0]
        assert re.findall(r"\d+%", commentary) == chances


def test_earlier_games_are_rated(site):
    visitor = site.visitor(site.shown["review"]["player"])
    wait_until(lambda: re.search("定级中 [1-9]", site.page(visitor, "/rating/")), seconds=120)
    site.page(visitor, "/book/")


def test_the_friends_table_keeps_its_seats_and_tallies(site):
    table = site.shown["friends"]
    page = site.page(Visitor(), table["address"])
    assert all(name in page for name in table["names"])
    assert re.findall(r"<b\b[^>]*>\s*([-+]\d+)\s*</b>", page) == table["tallies"]


def test_games_under_way_resume_and_are_settled(site):
    """It comes last, as it adds to the histories that the tests above compare."""

    async def finish(live):
        visitors = {name: site.visitor(name) for name in live["hands"]}
        everyone_has_looked = asyncio.Barrier(len(visitors))

        async def play(name):
            async with visitors[name].socket(site.server, live["game"]) as socket:
                screen, answered = Screen(), None
                screen.update(await socket.recv())
                assert (screen.ply, " ".join(screen.hand)) == (live["ply"], live["hands"][name])
                await everyone_has_looked.wait()
                while not screen.is_over:
                    if screen.my_turn and answered != screen.ply:
                        answered = screen.ply
                        await socket.send(json.dumps(screen.some_move(Random(answered))))
                    screen.update(await socket.recv())

        await asyncio.wait_for(asyncio.gather(*map(play, visitors)), 60)
        assert all(live["game"] in site.history(visitor) for visitor in visitors.values())

    for live in site.shown["live"]:
        asyncio.run(finish(live))
    assert site.score(site.visitor("guest")) != site.shown["people"]["guest"]["score"]
    site.assert_audit_is_clean()


@pytest.mark.parametrize("command", ["migrate", "audit"])
def test_an_upgrade_begins_only_with_room_for_it(old_site, command):
    def run(free):
        script = (
            "import shutil, types; from ddzsite.cli import main\n"
            f"shutil.disk_usage = lambda path: types.SimpleNamespace(free={free}); main()"
        )
        options = {"env": site_environment(**old_site), "capture_output": True, "text": True}
        return subprocess.run([sys.executable, "-c", script, command], **options)

    database = old_site["DDZ_DATA_DIR"] / "ddz.sqlite3"
    before = database.read_bytes()
    refused = run(free=3 * len(before))
    assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)
    assert "MiB of free disk, 4 times its size" in refused.stderr
    assert database.read_bytes() == before
    assert run(free=4 * len(before)).returncode == 0
    assert run(free=0).returncode == 0  # nothing is left to upgrade


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.name)
def test_a_downloaded_record_still_verifies(sample):
    result = json.loads((sample / "record.json").read_bytes())["result"]
    answer = json.loads(manage("verify", sample / "record.json").stdout)
    assert answer.items() >= (result | {"shuffle": "verified"}).items()
