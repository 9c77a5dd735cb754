"""A site from which a feature's line has been removed, though it holds that feature's data."""

import asyncio
import json
import os
import re

import pytest
from django.db import connection

from tests.support.clients import Visitor
from tests.support.servers import Server, manage
from tests.support.stored import SAMPLE, unpack_site
from tests.tools.installed import play

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="it runs on SQLite's sample")
EVERY_FEATURE = SAMPLE.with_name("2")  # 阿明 has used them all, and has games under way


@pytest.mark.parametrize("feature", ["puzzles", "daily", "friends"])
def test_the_rest_starts_plays_and_deletes_a_user(tmp_path, feature):
    (tmp_path / "fewer.py").write_text(
        f"from ddzsite.settings import *\nINSTALLED_APPS.remove('games.{feature}')"
    )
    settings = unpack_site(EVERY_FEATURE / "sqlite.zip", tmp_path / "site") | {
        "DJANGO_SETTINGS_MODULE": "fewer",
        "PYTHONPATH": os.pathsep.join([str(tmp_path), os.environ.get("PYTHONPATH", "")]),
        "DDZ_PAUSE_SCALE": 0.01,
    }
    stored = json.loads((EVERY_FEATURE / "sqlite.json").read_bytes())["people"]["阿明"]
    ming = Visitor()
    ming.cookies["ddz_session"] = stored["ddz_session"]

    with Server(**settings) as server:
        assert ming.request(server, f"/{feature}/")[0] == 404
        for path in ("/", "/help/", "/history/"):
            status, page = ming.request(server, path)
            assert status == 200
            for link in set(re.findall(r'<a [^>]*href="(/[^"#]*)', page)):
                assert ming.request(server, link)[0] in (200, 302), link
        assert asyncio.run(play(server)) > 3
        form = {"password": stored["password"]}
        assert ming.request(server, "/accounts/delete/", form) == (302, "/")
        assert ming.request(server, "/accounts/login/", form | {"username": "阿明"})[0] == 200
        assert "Traceback" not in server.log

    audit = manage("audit", **settings)
    assert audit.returncode == 0, audit.stdout + audit.stderr
