"""The real server's limits, and all that ddzsite/internals.py asks of daphne and Twisted."""

import http.client
import re
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from urllib.request import Request, urlopen

import psutil
import pytest
from django.core.management import call_command
from django.db import OperationalError, connection, transaction
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.sync.client import connect
from websockets.uri import parse_uri

from tests.support.clients import Visitor
from tests.support.games import new_user, play_out, session_of, shuffled
from tests.support.servers import MANAGE, Server, manage, wait_until

# `ddz` with few files allowed, and a clock that is an hour ahead while a file exists.
ODD_MACHINE = """
import pathlib, resource, runpy, sys, time
resource.setrlimit(resource.RLIMIT_NOFILE, (256, 2000))
offset, now = pathlib.Path(sys.argv.pop(1)), time.time
time.time = lambda: now() + (3600 if offset.exists() else 0)
sys.path.insert(0, str(pathlib.Path(sys.argv.pop(1)).parent))
from ddzsite.cli import main
main()
"""
BARE_SERVER = """
import asyncio, sys
from ddzsite.internals import BoundedServer

async def application(scope, receive, send):
    for kind in ("accept", "close", "send"):
        await send({"type": f"websocket.{kind}", "text": "too late"})
    print("replied", flush=True)
    try:
        await asyncio.sleep(60)
    except asyncio.CancelledError:
        print("cancelled")

BoundedServer(application, [f"tcp:port={sys.argv[-1]}:interface=127.0.0.1"]).run()
"""


@pytest.fixture(scope="module")
def jump(tmp_path_factory):
    return tmp_path_factory.mktemp("clock") / "an hour ahead"


@pytest.fixture(scope="module")
def own_server(new_server, jump):
    program = [sys.executable, "-c", ODD_MACHINE, jump, MANAGE[1]]
    with new_server(program=program, DDZ_RATE_SCALE=10_000) as server:
        yield server


@pytest.fixture
def server(own_server, transactional_db):
    yield own_server
    own_server.wait_until_idle()
    assert "Traceback" not in own_server.log


def deaf_client(server):
    """A connection that will read nothing, and whose own buffer is small."""
    client = socket.socket()
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    client.settimeout(60)
    client.connect(("127.0.0.1", server.port))
    return client


def open_table(client, server, user):
    """Returns a function that makes the bytes of a command."""
    slug = play_out(shuffled(user)).game.slug
    protocol = ClientProtocol(parse_uri(f"ws://127.0.0.1:{server.port}/ws/games/{slug}/"))
    request = protocol.connect()
    request.headers.update({"Origin": server.url, "Cookie": f"ddz_session={session_of(user)}"})
    client.sendall(request.serialize())
    assert b" 101 " in client.recv(20)
    return lambda text: Frame(Opcode.TEXT, text.encode()).serialize(mask=True)


def test_pages_have_a_strict_policy_and_assets_are_compressed_and_immutable(server):
    with urlopen(server.url) as page:
        assert page.headers["Content-Security-Policy"].startswith("default-src 'self';")
        script = re.search(r'src="(/static/site/site\.\w+\.js)"', page.read().decode())[1]
    with urlopen(Request(server.url + script, headers={"Accept-Encoding": "gzip"})) as asset:
        assert asset.headers["Content-Encoding"] == "gzip"
        assert "immutable" in asset.headers["Cache-Control"]


def test_pages_leave_no_connection_and_no_thread_behind(server):
    def visit(_):
        visitor = Visitor()
        visitor.cookies["ddz_session"] = session
        return visitor.request(server, "/history/")[0]

    session, process = session_of(new_user()), psutil.Process(server.process.pid)
    files, threads = process.num_fds(), process.num_threads()
    with ThreadPoolExecutor(40) as clients:
        assert set(clients.map(visit, range(300))) == {200}
    # SQLite keeps a closed connection's descriptor for reuse, and the pool keeps up to 12.
    assert process.num_fds() <= files + 60
    wait_until(lambda: process.num_threads() <= threads + 8)
    assert sum(file.path.endswith("-wal") for file in process.open_files()) <= 3


def test_a_huge_body_is_refused_before_it_has_arrived(server):
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=10)) as client:
        for _ in range(4):  # the limit is on a request, not on a connection
            client.request("POST", "/play/", b"x" * 60_000)
            assert client.getresponse().read()
        client.request("POST", "/play/", b"x" * 135_000, {"Content-Length": str(10**9)})
        assert client.getresponse().status == 413


def test_a_socket_that_never_reads_is_dropped(server, user):
    with deaf_client(server) as client:
        frame = open_table(client, server, user)
        deadline = time.monotonic() + 60
        with suppress(ConnectionError):
            while time.monotonic() < deadline:
                client.sendall(frame('{"do": "moves"}') * 10)
                time.sleep(0.05)
    assert "its client does not read" in server.log


def test_a_socket_that_floods_is_dropped(server, user):
    with deaf_client(server) as client:
        frame = open_table(client, server, user)
        with suppress(ConnectionError):
            client.sendall(frame("x") * 100_000)
        wait_until(lambda: "its client floods it" in server.log)


def test_a_response_waits_for_its_reader_and_then_arrives_whole(server):
    path = "/static/admin/js/vendor/jquery/jquery.js"
    with urlopen(server.url + path) as asset:
        body = asset.read()
    process, count = psutil.Process(server.process.pid), 20_000_000 // len(body)
    request = f"GET {path} HTTP/1.1\r\nHost: x\r\n\r\n".encode()
    with deaf_client(server) as client, client.makefile("rb") as answers:
        before = process.io_counters().read_chars
        client.sendall(request * count)
        read = 0
        while process.io_counters().read_chars > read + len(body):  # the database is read too
            read = process.io_counters().read_chars
            time.sleep(1)
        assert read - before < 10_000_000
        for _ in range(count):
            while answers.readline() != b"\r\n":
                pass
            assert answers.read(len(body)) == body


def test_open_files_rise_to_the_hard_limit(server):
    assert psutil.Process(server.process.pid).rlimit(psutil.RLIMIT_NOFILE) == (2000, 2000)
    assert "only 2000 files may be open" in server.log


def test_a_clock_set_forward_times_out_no_connection(server, jump):
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=10)) as client:
        client.request("GET", "/help/")
        client.getresponse().read()
        jump.touch()
        time.sleep(1.5)  # daphne's timers run each second
        jump.unlink()
        client.request("GET", "/help/")
        assert client.getresponse().status == 200


def test_a_port_in_use_is_a_clear_error(server, tmp_path):
    done = manage("serve", "--port", server.port, DDZ_DATA_DIR=tmp_path, DATABASE_URL="")
    assert (done.returncode, "Address already in use" in done.stderr) == (1, True)


def test_a_second_server_on_one_sqlite_file_is_refused(server):
    if connection.vendor != "sqlite":
        pytest.skip("several servers may share PostgreSQL")
    database = server.options["env"]["DATABASE_URL"]
    done = manage("serve", "--port", server.port, DATABASE_URL=database)
    assert (done.returncode, "another `ddz serve` is using" in done.stderr) == (1, True)


def test_a_late_reply_is_let_go_and_sigterm_cancels_every_application():
    bare = [sys.executable, "-c", BARE_SERVER]
    with Server(bare, PYTHONPATH=Path(MANAGE[1]).parent) as server, deaf_client(server) as client:
        client.sendall(b"GET / HTTP/1.1\r\n")  # a request that has no application yet
        time.sleep(0.2)
        with connect(f"ws://127.0.0.1:{server.port}/", proxy=None):
            wait_until(lambda: "replied" in server.log)
        assert server.stop() == 0
        assert server.log.split() == ["replied", "cancelled"]


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", check=True, dry_run=True)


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
