"""Entrants of one contest start at once, and play it to its end as their pages would."""

import argparse
import asyncio
import gc
import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from random import Random

from tests.support.clients import Visitor
from tests.support.screen import Screen
from tests.support.servers import Postgres, Redis, Server
from tests.support.site import set_up_site

from .load import ANSWER_SECONDS, percentiles

PAGE_PANELS = ["contest_status", "contest_standings", "contest_deals", "contest_question"]


class Entrant:
    def __init__(self, number, server, speed):
        self.visitor, self.server, self.rng = Visitor(), server, Random(number)
        self.name, self.answer_seconds = f"p{number}", ANSWER_SECONDS / speed
        self.latencies, self.deals = [], 0

    async def request(self, path, form=None):
        status, answer = await asyncio.to_thread(self.visitor.request, self.server, path, form)
        assert status in (200, 302), (path, status)
        return answer

    async def await_table(self, contest, panels, subject=""):
        """Show panels until the page is sent to a table, or return None if the contest is over."""
        async with self.visitor.connect(self.server, f"/ws{contest}?language=en") as socket:
            await socket.send(json.dumps({"do": "show", "panels": dict.fromkeys(panels, subject)}))
            while "go" not in (message := json.loads(text := await socket.recv())):
                if "The contest is over" in text:
                    return None
            return message["go"]

    async def play_deal(self, table):
        """Load a table's page, play its deal, and return the game's name."""
        await self.request(table)
        async with self.visitor.socket(self.server, slug := table.split("/")[2]) as socket:
            screen = Screen()
            while not screen.is_over:
                screen.update(await socket.recv())
                while screen.my_turn:
                    await asyncio.sleep(self.answer_seconds * self.rng.uniform(0.5, 1.5))
                    command, sent = screen.some_move(self.rng), time.perf_counter()
                    await socket.send(json.dumps(command))
                    while screen.ply == command["ply"]:
                        screen.update(await socket.recv())
                    self.latencies.append(time.perf_counter() - sent)
        self.deals += 1
        return slug

    async def play_together(self, contest):
        table = await self.await_table(contest, PAGE_PANELS)
        while table:
            table = await self.await_table(contest, ["contest_next"], await self.play_deal(table))

    async def play_in_own_time(self, contest):
        while (table := await self.request(f"{contest}play/", {})) != contest:
            panels = {"contest_next": await self.play_deal(table)}
            async with self.visitor.connect(self.server, f"/ws{contest}") as socket:
                await socket.send(json.dumps({"do": "show", "panels": panels}))
                await socket.recv()
                await asyncio.sleep(self.answer_seconds)


async def hold_contest(servers, options):
    """Return the entrants after the contest, and the seconds that it took."""
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(32))
    entrants = [
        Entrant(n, servers[n % len(servers)], options.speed) for n in range(options.entrants)
    ]
    organiser, players = entrants[0], []
    choices = {"name": "Cup", "form": options.form, "length": options.deals, "mode": "points"}
    await organiser.request("/contests/")
    contest = await organiser.request("/contests/", choices | {"hours": 3, "nickname": "p0"})
    for one in entrants:
        await one.request(contest)
        await one.request(f"{contest}enter/", {"nickname": one.name})
        if options.form == "together":
            players.append(asyncio.create_task(one.play_together(contest)))
    projector = asyncio.create_task(organiser.await_table(contest, ["contest_standings"]))
    await asyncio.sleep(2)
    gc.disable()  # a pause in this process would be counted as the server's
    began = time.perf_counter()
    await organiser.request(f"{contest}start/", {})
    await asyncio.gather(*players or (one.play_in_own_time(contest) for one in entrants))
    projector.cancel()
    with suppress(asyncio.CancelledError):
        await projector
    return entrants, time.perf_counter() - began


def main(options):
    with ExitStack() as stack:
        # Every entrant comes from one address, which the limits would otherwise refuse.
        settings = {"DDZ_RATE_SCALE": 100, "DDZ_PAUSE_SCALE": 1 / options.speed}
        set_up_site(stack.enter_context(Postgres()).url if options.postgresql else "")
        if options.postgresql:
            settings["REDIS_URL"] = stack.enter_context(Redis()).url
        servers = [stack.enter_context(Server(**settings)) for _ in range(1 + options.postgresql)]
        before = sum(sum(one.family[0].cpu_times()[:2]) for one in servers)
        entrants, seconds = asyncio.run(hold_contest(servers, options))
        cpu = sum(sum(one.family[0].cpu_times()[:2]) for one in servers) - before
        for server in servers:
            assert "Traceback" not in server.log, server.log
    finished = sum(one.deals == options.deals for one in entrants)
    latencies = [latency for one in entrants for latency in one.latencies]
    print(f"entrants           {finished} of {len(entrants)} finished {options.deals} deals")
    print(f"their moves        {len(latencies)} in {seconds:.0f} s")
    print(f"command to update  {percentiles(latencies)}")
    print(f"serving            {cpu:.0f} s of CPU, without the bots")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entrants", type=int, default=120)
    parser.add_argument("--deals", type=int, default=12)
    parser.add_argument("--form", choices=["together", "own_time"], default="together")
    parser.add_argument("--postgresql", action="store_true", help="two processes, and Redis")
    parser.add_argument("--speed", type=float, default=1, help="times the real pace")
    main(parser.parse_args())
