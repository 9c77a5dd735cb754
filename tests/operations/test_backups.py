"""A backup is whole or absent, and a bad one is refused. test_upgrades.py restores old ones."""

import json
import os
import resource
import sqlite3
import subprocess
from contextlib import closing
from zipfile import ZipFile

import pytest
from django.conf import settings
from django.db import connection

from tests.clubs.support import club_of
from tests.contests.support import make_contest
from tests.support.deals import ONE_PLAY
from tests.support.games import WIN_AT_ONCE, new_user, rigged
from tests.support.servers import MANAGE, manage, site_environment
from tests.support.stored import SAMPLE, damage

CLEAN = "9 games and 3 scores agree with the logs.\n"


def assert_refused(done, cause):
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1), done.stderr
    assert cause in done.stderr


@pytest.fixture
def new_site(tmp_path, request):
    database = "" if connection.vendor == "sqlite" else request.getfixturevalue("postgres").url
    return {"DDZ_DATA_DIR": tmp_path / "new", "DATABASE_URL": database}


@pytest.fixture
def backup(tmp_path):
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups/site.zip"


def test_a_backup_taken_during_play_restores_whole(server, open_tab, backup, new_site):
    user = new_user()
    rigged(user, ONE_PLAY, *WIN_AT_ONCE)
    club_of(user, name="Wangs")
    make_contest(user, name="Cup")
    open_tab(rigged(user), user).send({"do": "autopilot", "on": True})
    live = {"DATABASE_URL": server.options["env"]["DATABASE_URL"]}
    assert manage("backup", backup, **live).returncode == 0
    assert (list(backup.parent.iterdir()), backup.stat().st_mode & 0o777) == ([backup], 0o600)
    assert_refused(manage("backup", backup, **live), "File exists")
    assert_refused(manage("restore", backup, **live), "not empty")
    assert manage("restore", backup, **new_site).returncode == 0
    assert manage("audit", **new_site).stdout == "2 games and 1 scores agree with the logs.\n"
    groups = json.loads(manage("dumpdata", "games.club", "games.contest", **new_site).stdout)
    assert [one["fields"]["name"] for one in groups] == ["Wangs", "Cup"]
    assert (new_site["DDZ_DATA_DIR"] / "secret_key").read_text() == settings.SECRET_KEY


@pytest.mark.parametrize("harm", ["page", "header", "table", "rows"])
def test_a_damaged_database_is_not_backed_up(old_site, backup, harm):
    database = old_site["DDZ_DATA_DIR"] / "ddz.sqlite3"
    if harm == "page":
        damage(database, "games_action")
    elif harm == "header":
        database.write_bytes(bytes(100) + database.read_bytes()[100:])
    else:
        with closing(sqlite3.connect(database, isolation_level=None)) as db:
            db.execute("DROP TABLE games_review" if harm == "table" else "DELETE FROM games_game")
    assert_refused(manage("backup", backup, **old_site), "is damaged")
    assert not list(backup.parent.iterdir())


def test_a_damaged_postgresql_database_is_not_backed_up(postgres, new_site, backup):
    manage("restore", SAMPLE / "postgresql.zip", **new_site)
    with psycopg_connection(postgres) as db:
        (file,) = db.execute("SELECT pg_relation_filepath('games_action')").fetchone()
        db.execute("CHECKPOINT")
    postgres.stop()
    with (postgres.folder / "data" / file).open("r+b") as table:
        table.write(b"\xff" * 8192)
    postgres.start()
    assert_refused(manage("backup", backup, **new_site), "invalid page")
    assert not list(backup.parent.iterdir())


def test_backup_and_restore_connect_with_the_urls_options(postgres, new_site, backup, tmp_path):
    def site(options):
        address = f"postgres:///postgres?host=127.0.0.1&port={postgres.port}&user=ddz"
        # Unless the address's own options reach them, PostgreSQL's programs fail on these.
        traps = {"PGPORT": "none", "PGSSLMODE": "require"}
        return new_site | traps | {"DATABASE_URL": f"{address}&{options}"}

    options = "sslmode=disable&application_name=it%27s%20ours&password=a%20b"
    for command in (["restore", SAMPLE / "postgresql.zip"], ["backup", backup]):
        done = manage(*command, **site(options))
        assert done.returncode == 0, done.stderr
    wrong_key = site(options) | {"DDZ_SECRET_KEY": "another"}
    assert_refused(manage("backup", tmp_path / "other.zip", **wrong_key), "not this database's")


def psycopg_connection(postgres):
    return pytest.importorskip("psycopg").connect(postgres.url, autocommit=True)


def test_a_backup_that_runs_out_of_room_leaves_nothing_and_can_be_retried(old_site, backup):
    done = subprocess.run(
        [*MANAGE, "backup", backup],
        env=site_environment(**old_site, PYTHONDONTWRITEBYTECODE=1),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000)),
        capture_output=True,
        text=True,
        check=False,
    )
    assert_refused(done, "can't copy")
    assert not list(backup.parent.iterdir())
    assert manage("backup", backup, **old_site).returncode == 0


def test_a_read_only_site_is_backed_up_with_what_its_log_holds(old_site, backup, new_site):
    folder = old_site["DDZ_DATA_DIR"]
    with closing(sqlite3.connect(folder / "ddz.sqlite3", isolation_level=None)) as db:
        db.execute("UPDATE accounts_user SET email = 'late@example.org'")
        at_the_crash = {file: file.read_bytes() for file in folder.glob("ddz.sqlite3*")}
    for file, content in at_the_crash.items():
        if not file.name.endswith("-shm"):
            file.write_bytes(content)
    folder.chmod(0o500)
    # Root heeds a folder's mode only once it has given up its powers.
    powerless = ["setpriv", "--bounding-set=-all"] if os.geteuid() == 0 else []
    command = [*powerless, *MANAGE, "backup", backup]
    subprocess.run(command, env=site_environment(**old_site), check=True)
    assert not (folder / "ddz.sqlite3-shm").exists()
    assert manage("restore", backup, **new_site).returncode == 0
    assert "late@example.org" in manage("dumpdata", "accounts", **new_site).stdout


def test_a_site_that_is_not_there_is_neither_backed_up_nor_made(tmp_path, backup):
    done = manage("backup", backup, DDZ_DATA_DIR=tmp_path / "typo", DATABASE_URL="")
    assert_refused(done, "check DDZ_DATA_DIR")
    assert not (tmp_path / "typo").exists()


def test_a_damaged_backup_is_refused_in_one_line_and_a_good_one_then_restores(backup, new_site):
    good = SAMPLE / f"{connection.vendor}.zip"
    whole = good.read_bytes()
    for content in (b"", whole[:-100], whole[:900] + bytes(20) + whole[920:]):
        backup.write_bytes(content)
        assert_refused(manage("restore", backup, **new_site), "is damaged")
    with ZipFile(good) as source, ZipFile(backup, "w") as cut_short:
        copy = source.read(connection.vendor)
        cut_short.writestr(connection.vendor, copy[: len(copy) * 3 // 4])
        cut_short.writestr("secret_key", source.read("secret_key"))
    cause = "is damaged" if connection.vendor == "sqlite" else "pg_restore failed"
    assert_refused(manage("restore", backup, **new_site), cause)
    assert_refused(manage("restore", good, DDZ_SECRET_KEY="other", **new_site), "DDZ_SECRET_KEY")
    assert manage("restore", good, **new_site).returncode == 0
    assert manage("audit", **new_site).stdout == CLEAN


def test_a_site_moves_from_sqlite_to_postgresql_row_for_row(postgres, new_site, tmp_path):
    def rows(site, backup):
        assert manage("restore", backup, **site).returncode == 0
        return json.loads(manage("dumpdata", "accounts", "games", "sessions", **site).stdout)

    old_site = {"DDZ_DATA_DIR": tmp_path / "old", "DATABASE_URL": ""}
    before = rows(old_site, SAMPLE.with_name("2") / "sqlite.zip")
    manage("backup", tmp_path / "moving.zip", **old_site)
    assert rows(new_site, tmp_path / "moving.zip") == before
