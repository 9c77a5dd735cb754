"""Plays games while things go wrong, then looks for anything lost, doubled, slow or growing.

Servers and services are killed during the first half of the games, so that the second half shows
one process's memory. Workers are stopped and killed, and some clients never read, throughout.
"""

import argparse
import asyncio
import json
import re
import signal
import tempfile
import time
from contextlib import AsyncExitStack, ExitStack, suppress
from dataclasses import dataclass, field
from http.client import HTTPException
from random import Random

import psutil
from websockets.exceptions import WebSocketException

from tests.support.clients import TurnedAwayError, Visitor
from tests.support.screen import Screen, faces_in
from tests.support.servers import Postgres, Redis, Server, manage

OUTAGE = (OSError, HTTPException, WebSocketException, TurnedAwayError)
MOST_SECONDS = 3600
MOST_WAIT = 15  # seconds between two moves at a table, less any for which a server was down
MOST_GROWTH = 1.05  # of the peak memory, from the last sixth of the games but one to the last
LEAST_GAMES_FOR_MEMORY = 1800  # caches take some 600 games to fill after the last kill
DEAF_SOCKETS, ASKS_A_SECOND = 2, 25
GAMES_BETWEEN_DEAF_SOCKETS = 20  # so that a slow machine is left time for the games
TIERS = ["novice"] * 16 + ["regular"] * 3 + ["master"]
DUMP = """
import json
from games.models import Action
from games.scores.models import LedgerEntry
print(json.dumps({
    "actions": list(Action.objects.values_list("game__slug", "ply", "value")),
    "fallbacks": Action.objects.filter(actor="fallback").count(),
    "ledger": list(LedgerEntry.objects.values_list("game__slug", "balance")),
}))
"""


@dataclass
class Chaos:
    servers: list
    services: list
    games: int
    started: int = 0
    kills: int = 0
    restarts: int = 0
    shown_plays: dict = field(default_factory=dict)  # (game, ply) -> cards that a page was shown
    shown_plies: dict = field(default_factory=dict)
    shown_scores: dict = field(default_factory=dict)
    deaf_games: set = field(default_factory=set)
    harmed_workers: list = field(default_factory=list)
    moved_at: dict = field(default_factory=dict)  # by `uptime`
    longest_wait: float = 0
    downtime: float = 0
    down_since: float | None = None
    peak_memory: dict = field(default_factory=dict)  # in each sixth of the games

    def uptime(self):
        """A clock that stands still while a server is being restarted."""
        return (self.down_since or time.monotonic()) - self.downtime

    async def after_games(self, count):
        while len(self.shown_scores) < count:
            await asyncio.sleep(0.05)

    async def play(self, rng):
        visitor = Visitor()
        while self.started < self.games:
            self.started += 1
            slug = None
            while slug not in self.shown_scores:
                try:
                    tier, mode = rng.choice(TIERS), rng.choice(["points", "rob"])
                    slug = slug or await visitor.start(rng.choice(self.servers), tier, mode)
                    await self.sit(visitor, slug, rng)
                except TurnedAwayError:
                    await asyncio.sleep(5)  # asking again at once would only add to the load
                except OUTAGE:
                    await asyncio.sleep(0.5)

    async def sit(self, visitor, slug, rng):
        """Until the game ends or the socket is dropped. A second tab repeats some commands."""
        async with AsyncExitStack() as stack:
            servers = rng.sample(self.servers * 2, rng.choice([1, 1, 2]))
            tabs = [await stack.enter_async_context(visitor.socket(one, slug)) for one in servers]
            screen, answered = Screen(), None
            while not screen.is_over:
                screen.update(await asyncio.wait_for(tabs[0].recv(), 2 * MOST_WAIT))
                self.witness(slug, screen)
                if screen.my_turn and answered != screen.ply:
                    answered = screen.ply
                    command = json.dumps(screen.some_move(rng))
                    for tab in tabs * rng.choice([1, 1, 2]):
                        await tab.send(command)
                if rng.random() < 0.01:
                    tabs[0].transport.abort()

    def witness(self, slug, screen):
        assert screen.ply >= self.shown_plies.get(slug, 0), f"{slug} went backwards"
        if screen.ply != self.shown_plies.get(slug):
            now = self.uptime()
            self.longest_wait = max(self.longest_wait, now - self.moved_at.get(slug, now))
            self.shown_plies[slug], self.moved_at[slug] = screen.ply, now
        if screen.is_over:
            self.shown_scores[slug] = int(
                re.search(r'id="score">(-?\d+)', screen.parts["status"])[1]
            )
        elif screen.state["cue"] not in ("deal", "bid", "pass"):
            cards = set(faces_in(screen.parts[f"laid_{screen.state['top']}"]))
            assert self.shown_plays.setdefault((slug, screen.ply - 1), cards) == cards

    async def kill_servers(self, kills, rng):
        for number in range(kills):
            # Spread over the games, so that every fault meets play.
            await self.after_games(number * self.games // (2 * kills) + 1)
            await asyncio.sleep(rng.uniform(0, 0.5))
            victims = [rng.choice(self.servers)]
            self.down_since = time.monotonic()
            victims[0].kill()
            self.kills += 1
            if self.services and number % 3 == 0:
                victims.insert(0, self.services[self.restarts % len(self.services)])
                await asyncio.to_thread(victims[0].stop)
                self.restarts += 1
            for victim in victims:
                await asyncio.to_thread(victim.start)
            self.downtime += time.monotonic() - self.down_since
            self.down_since = None

    async def harm_workers(self, count, rng):
        """Stops and kills them in turn, at least a few games apart."""
        for number in range(count):
            await self.after_games(number * self.games // count + 1)
            while len(self.harmed_workers) == number:
                await asyncio.sleep(rng.uniform(0, 0.5))
                with suppress(psutil.Error, IndexError):  # it is being replaced
                    if not self.down_since:
                        worker = rng.choice(rng.choice(self.servers).workers)
                        worker.send_signal((signal.SIGSTOP, signal.SIGKILL)[number % 2])
                        self.harmed_workers.append(worker)
            await self.after_games(min(len(self.shown_scores) + 5, self.games))

    async def never_read(self, rng):
        """Plays part of a game, then asks for its moves, within the rate limit, until dropped."""
        visitor, slug = Visitor(), None
        while True:
            try:
                server, screen = rng.choice(self.servers), Screen()
                slug = slug or await visitor.start(server, "novice", "points")
                self.deaf_games.add(slug)
                async with visitor.socket(server, slug) as socket:
                    while not screen.is_over and not (screen.my_turn and screen.ply > 12):
                        if screen.my_turn:
                            await socket.send(json.dumps(screen.some_move(rng)))
                        screen.update(await socket.recv())
                    socket.transport.pause_reading()
                    while True:
                        await socket.send(json.dumps({"do": "moves"}))
                        await asyncio.sleep(1 / ASKS_A_SECOND)
            except OUTAGE:
                await self.after_games(len(self.shown_scores) + GAMES_BETWEEN_DEAF_SOCKETS)

    async def watch_memory(self):
        while True:
            await asyncio.sleep(0.5)
            with suppress(psutil.Error):
                used = sum(psutil.Process(s.process.pid).memory_info().rss for s in self.servers)
                sixth = min(6 * len(self.shown_scores) // self.games, 5)
                self.peak_memory[sixth] = max(self.peak_memory.get(sixth, 0), used)

    async def run(self, players, kills, worker_faults, seed):
        async with asyncio.timeout(MOST_SECONDS), asyncio.TaskGroup() as group:
            deaf = [self.never_read(Random(f"{seed} deaf {n}")) for n in range(DEAF_SOCKETS)]
            endless = [group.create_task(job) for job in (self.watch_memory(), *deaf)]
            jobs = [self.play(Random(f"{seed} {number}")) for number in range(players)]
            jobs += [self.kill_servers(kills, Random(seed))]
            jobs += [self.harm_workers(worker_faults, Random(seed))]
            await asyncio.wait(map(group.create_task, jobs))
            for task in endless:
                task.cancel()

    def end_stopped_workers(self):
        """One whose server was killed first has nobody to replace it."""
        for worker in self.harmed_workers:
            with suppress(psutil.Error):
                worker.kill()

    def check(self, stored):
        values = {(slug, ply): set(value.split()) for slug, ply, value in stored["actions"]}
        assert all(values[move] == cards for move, cards in self.shown_plays.items())
        assert all(
            (s, n - 1) in values and (s, n) not in values for s, n in self.shown_plies.items()
        )
        ledger = [(slug, score) for slug, score in stored["ledger"] if slug not in self.deaf_games]
        assert sorted(ledger) == sorted(self.shown_scores.items())
        assert len(self.shown_scores) == self.games
        return len(values)


def run(games, kills, worker_faults, seed, *, postgres, players=30):
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        settings = {"DDZ_DATA_DIR": folder, "DATABASE_URL": "", "REDIS_URL": ""}
        settings |= {"DDZ_PAUSE_SCALE": 0.005, "DDZ_RATE_SCALE": 100}
        services = [stack.enter_context(one()) for one in (Postgres, Redis)] if postgres else []
        settings |= zip(("DATABASE_URL", "REDIS_URL"), [one.url for one in services], strict=False)
        servers = [stack.enter_context(Server(**settings)) for _ in range(2 if postgres else 1)]
        chaos = Chaos(servers, services, games)
        stack.callback(chaos.end_stopped_workers)
        asyncio.run(chaos.run(players, kills, worker_faults, seed))
        dropped = sum(server.log.count("its client does not read") for server in servers)
        audit = manage("audit", **settings)
        assert audit.returncode == 0, audit.stdout + audit.stderr
        stored = json.loads(manage("shell", "--no-imports", "-c", DUMP, **settings).stdout)
        actions = chaos.check(stored)
    peaks = [round(chaos.peak_memory.get(sixth, 0) / 1e6) for sixth in (3, 4, 5)]
    report = (
        f"{games} games and {actions} actions through {chaos.kills} kills, {chaos.restarts} "
        f"service restarts and {len(chaos.harmed_workers)} stopped or killed workers: "
        "nothing lost or doubled.\n"
        f"The longest wait was {chaos.longest_wait:.1f} s, apart from {chaos.downtime:.0f} s of "
        f"restarts in all. The planner stood in for {stored['fallbacks']} moves.\n"
        f"{dropped} sockets that never read were dropped. The servers' peak memory in the last "
        f"three sixths: {peaks} MB.\n{audit.stdout.strip()}"
    )
    assert chaos.longest_wait <= MOST_WAIT, report
    assert games < LEAST_GAMES_FOR_MEMORY or (dropped and peaks[2] <= MOST_GROWTH * peaks[1]), (
        report
    )
    return report


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=LEAST_GAMES_FOR_MEMORY)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--worker-faults", type=int, default=20)
    parser.add_argument("--players", type=int, default=30)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--postgres", action="store_true", help="two processes, with Redis")
    print(run(**vars(parser.parse_args())))
