"""/healthz on the real server, as its database, disk, key and Redis fail and recover."""

import signal
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psutil
import pytest
from django.db import connection

from tests.support.clients import Visitor
from tests.support.servers import Postgres, Redis, Server, wait_until
from tests.support.stored import SAMPLE, damage, unpack_site


def health(server):
    began = time.monotonic()
    answer = Visitor().request(server, "/healthz")
    assert time.monotonic() - began < 3
    return answer


def assert_reports(server, fault):
    time.sleep(0.3)  # a verdict stands for a quarter of a second
    status, text = health(server)
    assert (status, fault in text) == (503, True), text


def assert_recovers(server):
    wait_until(lambda: health(server) == (200, "ok\n"), seconds=10)


@pytest.mark.skipif(connection.vendor != "sqlite", reason="it makes no use of PostgreSQL")
class TestOnSqlite:
    @pytest.fixture(scope="class")
    @classmethod
    def folder(cls, tmp_path_factory):
        return tmp_path_factory.mktemp("site")

    @pytest.fixture(scope="class")
    @classmethod
    def server(cls, folder):
        with Server(**unpack_site(SAMPLE / "sqlite.zip", folder)) as server:
            assert health(server) == (200, "ok\n")
            yield server

    def test_a_locked_database(self, server, folder):
        with closing(sqlite3.connect(folder / "ddz.sqlite3", timeout=20)) as db:
            db.execute("BEGIN IMMEDIATE")
            for _ in range(2):
                assert_reports(server, "can't be read and written")
            assert server.log.count("can't be read and written: no answer in") == 1
        assert_recovers(server)

    def test_a_disk_that_takes_no_more(self, server):
        process = psutil.Process(server.process.pid)
        soft, hard = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (0, hard))
        assert_reports(server, "can't be read and written")
        process.rlimit(psutil.RLIMIT_FSIZE, (soft, hard))
        assert_recovers(server)

    def test_a_blank_key(self, server, folder):
        key = (folder / "secret_key").read_text()
        (folder / "secret_key").write_text("\n")
        assert_reports(server, "secret key")
        (folder / "secret_key").write_text(key)
        assert_recovers(server)

    def test_a_missing_table(self, server, folder):
        with closing(sqlite3.connect(folder / "ddz.sqlite3", timeout=20)) as db:
            db.execute("ALTER TABLE games_review RENAME TO mislaid")
            assert_reports(server, "can't be read and written")
            db.execute("ALTER TABLE mislaid RENAME TO games_review")
        assert_recovers(server)

    def test_a_damaged_page_in_the_middle_of_a_table(self, server, folder):
        damage(folder / "ddz.sqlite3", "games_action")
        wait_until(lambda: "the database is damaged" in health(server)[1], seconds=3)


@pytest.mark.skipif(connection.vendor != "postgresql", reason="needs PostgreSQL")
class TestOnPostgresql:
    @pytest.fixture(scope="class")
    @classmethod
    def site(cls, tmp_path_factory):
        with Postgres() as postgres, Redis() as redis:
            services = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
            with Server(DDZ_DATA_DIR=tmp_path_factory.mktemp("site"), **services) as server:
                assert health(server) == (200, "ok\n")
                yield server, postgres, redis

    def test_a_frozen_database(self, site):
        server, postgres, _redis = site
        parent = psutil.Process(postgres.process.pid)
        family = [parent, *parent.children()]
        try:
            for process in family:
                process.send_signal(signal.SIGSTOP)
            assert_reports(server, "can't be read and written")
        finally:
            for process in family:
                process.send_signal(signal.SIGCONT)
        assert_recovers(server)

    # After 16 s, pauses that double from one second would next try at 31 s.
    @pytest.mark.parametrize("seconds", [0, 16])
    def test_the_site_is_back_within_ten_seconds_of_the_database(self, site, seconds):
        server, postgres, _redis = site
        with ThreadPoolExecutor(30) as clients:  # fills the pool
            list(clients.map(lambda _: Visitor().request(server, "/games/none/"), range(90)))
        postgres.stop()
        stopped = time.monotonic()
        while time.monotonic() - stopped < seconds:
            assert_reports(server, "can't be read and written")
        postgres.start()
        assert_recovers(server)

    def test_redis_gone(self, site):
        server, _postgres, redis = site
        redis.stop()
        assert_reports(server, "Redis")
        redis.start()
        assert_recovers(server)
