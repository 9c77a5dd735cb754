"""Plays games while servers and services are killed, then looks for anything lost or doubled."""

import argparse
import asyncio
import json
import re
import subprocess
import tempfile
from contextlib import AsyncExitStack, ExitStack
from dataclasses import dataclass, field
from http.client import HTTPException
from random import Random

from websockets.exceptions import WebSocketException

from tests.support.screen import Screen, faces_in
from tests.support.servers import MANAGE, Postgres, Redis, Server, site_environment

from .clients import TurnedAwayError, Visitor

OUTAGE = (OSError, HTTPException, WebSocketException, TurnedAwayError)
MOST_SECONDS = 3600
DUMP = """
import json
from games.models import Action, LedgerEntry
print(json.dumps({
    "actions": list(Action.objects.values_list("game__slug", "ply", "value")),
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

    async def play(self, rng):
        visitor = Visitor()
        while self.started < self.games:
            self.started += 1
            slug = None
            while slug not in self.shown_scores:
                try:
                    tier, mode = (
                        rng.choice(["novice"] * 9 + ["regular"]),
                        rng.choice(["points", "rob"]),
                    )
                    slug = slug or await visitor.start(rng.choice(self.servers), tier, mode)
                    await self.sit(visitor, slug, rng)
                except OUTAGE:
                    await asyncio.sleep(0.5)

    async def sit(self, visitor, slug, rng):
        """Until the game ends or the socket is dropped. A second tab repeats some commands."""
        async with AsyncExitStack() as stack:
            servers = rng.sample(self.servers * 2, rng.choice([1, 1, 2]))
            tabs = [await stack.enter_async_context(visitor.socket(one, slug)) for one in servers]
            screen, answered = Screen(), None
            while not screen.is_over:
                screen.update(await asyncio.wait_for(tabs[0].recv(), 5))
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
        self.shown_plies[slug] = screen.ply
        if screen.is_over:
            self.shown_scores[slug] = int(
                re.search(r'id="score">(-?\d+)', screen.parts["status"])[1]
            )
        elif screen.state["cue"] in ("play", "bomb"):
            cards = set(faces_in(screen.parts[f"laid_{screen.state['top']}"]))
            assert self.shown_plays.setdefault((slug, screen.ply - 1), cards) == cards

    async def disturb(self, kills, rng):
        for number in range(kills):
            # Spread over the games, so that every fault meets play.
            while len(self.shown_scores) < number * self.games // (kills + 1) + 1:
                await asyncio.sleep(0.05)
            await asyncio.sleep(rng.uniform(0, 0.5))
            victims = [rng.choice(self.servers)]
            victims[0].kill()
            self.kills += 1
            if self.services and number % 3 == 0:
                victims.insert(0, self.services[self.restarts % len(self.services)])
                await asyncio.to_thread(victims[0].stop)
                self.restarts += 1
            for victim in victims:
                await asyncio.to_thread(victim.start)

    async def run(self, players, kills, seed):
        async with asyncio.timeout(MOST_SECONDS), asyncio.TaskGroup() as group:
            group.create_task(self.disturb(kills, Random(seed)))
            for number in range(players):
                group.create_task(self.play(Random(f"{seed} {number}")))

    def check(self, stored):
        values = {(slug, ply): set(value.split()) for slug, ply, value in stored["actions"]}
        assert all(values[move] == cards for move, cards in self.shown_plays.items())
        assert all(
            (s, n - 1) in values and (s, n) not in values for s, n in self.shown_plies.items()
        )
        assert sorted(map(tuple, stored["ledger"])) == sorted(self.shown_scores.items())
        assert len(self.shown_scores) == self.games
        return len(values)


def run(games, kills, seed, *, postgres, players=30):
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        settings = {"DDZ_DATA_DIR": folder, "DATABASE_URL": "", "REDIS_URL": ""}
        settings |= {"DDZ_PAUSE_SCALE": 0.005, "DDZ_RATE_SCALE": 100}
        services = [stack.enter_context(one()) for one in (Postgres, Redis)] if postgres else []
        settings |= zip(("DATABASE_URL", "REDIS_URL"), [one.url for one in services], strict=False)
        servers = [stack.enter_context(Server(**settings)) for _ in range(2 if postgres else 1)]
        chaos = Chaos(servers, services, games)
        asyncio.run(chaos.run(players, kills, seed))

        def manage(*arguments):
            environment = site_environment(**settings)
            return subprocess.check_output([*MANAGE, *arguments], env=environment, text=True)

        audit = manage("audit").strip()
        actions = chaos.check(json.loads(manage("shell", "--no-imports", "-c", DUMP)))
    return (
        f"{games} games and {actions} actions through {chaos.kills} kills and {chaos.restarts} "
        f"service restarts: nothing lost or doubled. {audit}"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--postgres", action="store_true", help="two processes, with Redis")
    print(run(**vars(parser.parse_args())))
