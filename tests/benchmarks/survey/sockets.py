"""Sends every command of a table's socket to a real server, whose bots never get to move."""

import re
import time
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

import psutil
from websockets.exceptions import ConnectionClosed
from websockets.sync import client

import games
from games.engine.state import Phase
from games.tables.table import Table
from games.urls import socket_patterns
from tests.support.games import SEED, new_user, next_deal, play_out, session_of, shuffled
from tests.support.servers import Server
from tests.support.sockets import Tab

TABLES = 20  # a process's CPU time is read in steps of 10 ms, so each figure is a mean over these
MOVES = {"bid": Phase.BIDDING, "double": Phase.DOUBLING, "play": Phase.PLAYING}
SOCKETS = ["ws/games/<slug:slug>/", "ws/t/<slug:slug>/", "ws/contests/<slug:slug>/"]
SOCKETS += ["ws/c/<slug:slug>/"]
OTHERS = ["check", "hints", "moves", "ping", "pong", "hurry", "autopilot", "leave"]


def missing():
    """Return the sockets, and the commands that they parse, that nothing here uses."""
    sources = (path.read_text("utf-8") for path in Path(games.__file__).parent.rglob("*.py"))
    parsers = "".join(source for source in sources if 'one("do"' in source)
    known = set(re.findall(r'case "(\w+)"', parsers))
    assert "play" in known, "the commands are no longer found"
    known |= {str(one.pattern) for one in socket_patterns if str(one.pattern)}
    return known.difference(MOVES, OTHERS, ["again", "open"], SOCKETS)


def timings(site):
    slug = next_deal(site.room).game.slug  # before the server finds the members absent
    with Server(DDZ_PAUSE_SCALE=1000) as server, ExitStack() as stack:
        timed, tabs = partial(_timed, psutil.Process(server.process.pid)), []

        def connect(table, session):
            tabs.append(tab := Tab(server, table.game.slug, session))
            stack.callback(tab.close)
            tab.until(lambda screen: True)

        for name, phase in MOVES.items():
            tables = [_at_own_turn(site, phase) for _ in range(TABLES)]
            yield timed("connecting", [partial(connect, *table) for table in tables])
            yield timed(name, [tab.move for tab in tabs[-TABLES:]])
        tables = [_at_own_turn(site, Phase.PLAYING) for _ in range(TABLES)]
        yield timed("connecting", [partial(connect, *table) for table in tables])
        for name in OTHERS:
            pairs = zip(tabs[-TABLES:], tables, strict=True)
            yield timed(name, [partial(_send, name, tab, table) for tab, (table, _) in pairs])
        users = [new_user() for _ in range(TABLES)]
        for user in users:
            connect(play_out(shuffled(user), site.rng.random()), session_of(user))
        yield timed("again", [partial(_go_on, tab, "again", seed=SEED) for tab in tabs[-TABLES:]])
        session = session_of(site.user)
        in_room = partial(_look_into, server, site.room, session)
        yield timed("connecting to the long match's room", [in_room] * TABLES)
        for name, group in (("contest", site.contest), ("club", site.club)):
            look = partial(_look_into, server, group, session)
            yield timed(f"connecting to a {name}", [look] * TABLES)
        in_match = partial(connect, Table.load(site.friends_game.pk), session)
        yield timed("connecting to a result in the long match", [in_match] * 4)
        yield timed("open", [partial(_go_on, tab, "open", game=slug) for tab in tabs[-4:]])


def _timed(process, name, actions):
    cpu, wall = sum(process.cpu_times()[:2]), time.perf_counter()
    for action in actions:
        action()
    cpu, wall = sum(process.cpu_times()[:2]) - cpu, time.perf_counter() - wall
    return name, cpu / len(actions), wall / len(actions)


def _at_own_turn(site, phase):
    """Return a new player's table, with their turn come in this phase, and their session."""
    while True:
        table = shuffled(user := new_user(), doubling=True)
        table = play_out(table, site.rng.random(), lambda s: (s.phase, s.turn) == (phase, 0))
        if table.state.turn == 0 and not table.state.must_pass:
            return table, session_of(user)


def _look_into(server, group, session):
    address, cookie = (
        f"ws://127.0.0.1:{server.port}{group.socket_address}",
        f"ddz_session={session}",
    )
    options = {"origin": server.url, "additional_headers": {"Cookie": cookie}, "proxy": None}
    with client.connect(address, **options) as socket:
        socket.recv(20)


def _go_on(tab, name, **fields):
    """Send a command that leads from a result to the next game, and wait for that game."""
    tab.send({"do": name, **fields})
    tab.until(lambda screen: not screen.is_over)


def _send(name, tab, table):
    """Send a command, and wait until it is done. Not all have an answer, so a ping follows it."""
    cost, cards = table.kind.leaving.cost(table.state, 0), " ".join(tab.screen.hand[:5])
    tab.send({"do": name, "ply": table.ply, "cards": cards, "on": False, "amount": cost})
    with suppress(ConnectionClosed):
        if name != "ping":
            tab.send({"do": "ping"})
        while "pong" not in tab.socket.recv(20):
            pass
