"""Sends every command of a table's socket to a real server, whose bots never get to move."""

import re
import time
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

import psutil
from websockets.exceptions import ConnectionClosed

import games
from games.engine.state import Phase
from tests.support.games import new_user, next_deal, play_out, session_of, shuffled
from tests.support.servers import Server
from tests.support.sockets import Tab

TABLES = 20  # a process's CPU time is read in steps of 10 ms, so each figure is a mean over these
MOVES = {"bid": Phase.BIDDING, "double": Phase.DOUBLING, "play": Phase.PLAYING}
OTHERS = ["check", "hints", "moves", "ping", "pong", "hurry", "autopilot", "leave"]


def missing():
    """Return the commands that the site's sockets parse, and that nothing here sends."""
    sources = [path.read_text("utf-8") for path in Path(games.__file__).parent.rglob("commands.py")]
    known = set(re.findall(r'case "(\w+)":', "".join(sources)))
    assert "play" in known, "the commands are no longer found"
    return known.difference(MOVES, OTHERS)


def timings(site):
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
        in_match = partial(connect, next_deal(site.room), session_of(site.user))
        yield timed("connecting, in the long match", [in_match] * 5)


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


def _send(name, tab, table):
    """Send a command, and wait until it is done. Not all have an answer, so a ping follows it."""
    cost, cards = table.kind.leaving.cost(table.state, 0), " ".join(tab.screen.hand[:5])
    tab.send({"do": name, "ply": table.ply, "cards": cards, "on": False, "amount": cost})
    with suppress(ConnectionClosed):
        if name != "ping":
            tab.send({"do": "ping"})
        while "pong" not in tab.socket.recv(20):
            pass
