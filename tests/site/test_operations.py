import http.client
import re
import stat
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from urllib.request import Request, urlopen

import pytest
from django.conf import settings
from django.core.management import call_command
from django.db import OperationalError, connection, transaction

from tests.support.deals import ONE_PLAY
from tests.support.games import WIN_AT_ONCE, new_user, rigged
from tests.support.servers import Postgres, manage


def test_the_documented_set_up_passes_the_deployment_checks(tmp_path):
    done = manage(
        "check",
        "--deploy",
        "--fail-level",
        "WARNING",
        DDZ_URL="https://ddz.example.org",
        DDZ_DATA_DIR=tmp_path / "new",
    )
    assert done.returncode == 0, done.stderr
    modes = [
        stat.S_IMODE(path.stat().st_mode)
        for path in (tmp_path / "new", tmp_path / "new/secret_key")
    ]
    assert modes == [0o700, 0o600]


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", check=True, dry_run=True)


def test_pages_have_a_strict_policy_and_assets_are_compressed_and_immutable(server):
    with urlopen(server.url) as page:
        assert page.headers["Content-Security-Policy"].startswith("default-src 'self';")
        script = re.search(r'src="(/static/js/site\.\w+\.js)"', page.read().decode())[1]
    with urlopen(Request(server.url + script, headers={"Accept-Encoding": "gzip"})) as asset:
        assert asset.headers["Content-Encoding"] == "gzip"
        assert "immutable" in asset.headers["Cache-Control"]
    with urlopen(f"{server.url}/healthz") as health:
        assert health.read() == b"ok\n"


def test_a_huge_body_is_refused_before_it_has_arrived(server):
    client = http.client.HTTPConnection("127.0.0.1", server.port, timeout=10)
    client.request("POST", "/play/", b"x" * 140_000, {"Content-Length": str(10**9)})
    assert client.getresponse().status == 413
    client.close()


def test_a_port_in_use_is_a_clear_error(server):
    done = subprocess.run(
        server.command, env=server.options["env"], capture_output=True, text=True, check=False
    )
    assert (done.returncode, "Address already in use" in done.stderr) == (1, True)


@pytest.fixture
def empty_database(tmp_path):
    if connection.vendor == "sqlite":
        yield f"sqlite:///{tmp_path}/restored.sqlite3"
    else:
        with Postgres() as postgres:
            yield postgres.url


def test_a_backup_taken_during_play_restores_whole(server, open_tab, tmp_path, empty_database):
    user = new_user()
    rigged(user, ONE_PLAY, *WIN_AT_ONCE)
    open_tab(rigged(user), user).send({"do": "autopilot", "on": True})
    live = {"DATABASE_URL": server.options["env"]["DATABASE_URL"]}
    restored = {"DATABASE_URL": empty_database, "DDZ_DATA_DIR": tmp_path / "data"}
    backup = tmp_path / "backup.zip"
    assert manage("backup", backup, **live).returncode == 0
    assert "File exists" in manage("backup", backup, **live).stderr
    assert "not empty" in manage("restore", backup, **live).stderr
    assert "not a backup" in manage("restore", __file__, **restored).stderr
    assert manage("restore", backup, **restored).returncode == 0
    assert manage("audit", **restored).stdout == "2 games and 1 scores agree with the logs.\n"
    assert (tmp_path / "data/secret_key").read_text() == settings.SECRET_KEY


def test_a_transaction_that_cannot_begin_holds_up_no_other(transactional_db, monkeypatch):
    def refuse(*arguments):
        raise OperationalError("database is locked")

    def open_account():
        with closing(connection), transaction.atomic():
            return new_user()

    with monkeypatch.context() as locked, suppress(OperationalError):
        locked.setattr("django.db.backends.utils.CursorWrapper.execute", refuse)
        with transaction.atomic():
            new_user()
    with ThreadPoolExecutor() as threads:
        assert threads.submit(open_account).result(timeout=10).pk
