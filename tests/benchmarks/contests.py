"""Entrants of one contest start at once, and play it to its end as their pages would."""

import argparse
import asyncio
import gc
import json
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from random import Random

from websockets.exceptions import ConnectionClosed

from tests.support.clients import Visitor
from tests.support.screen import Screen
from tests.support.servers import Postgres, Redis, Server
from tests.support.site import set_up_site

from .load import ANSWER_SECONDS, percentiles

TRY_AGAIN = 4503
PAGE_PANELS = ["contest_status", "contest_standings", "contest_deals", "contest_question"]


class Line:
    """A page's socket. As a page does, it reconnects and sends its last command again."""

    def __init__(self, entrant, path):
        self.entrant, self.path, self.socket, self.last = entrant, path, None, None

    async def connect(self):
        address = f"{self.path}?language=en"
        self.socket = await self.entrant.visitor.connect(self.entrant.server, address)
        return self

    async def close(self):
        await self.socket.close()

    async def send(self, **command):
        self.last = command
        with suppress(ConnectionClosed):
            await self.socket.send(json.dumps(command))

    async def receive(self):
        while True:
            try:
                return await self.socket.recv()
            except ConnectionClosed as closed:
                if closed.rcvd and closed.rcvd.code != TRY_AGAIN:
                    raise
                self.entrant.reconnections += 1
                await self.connect()
                if self.last:
                    await self.send(**self.last)

    async def await_table(self, panels, subject=""):
        """Show panels until the page is sent to a table, or return None if the contest is over."""
        await self.send(do="show", panels=dict.fromkeys(panels, subject))
        while "go" not in (message := json.loads(text := await self.receive())):
            if "The contest is over" in text:
                return None
        return message["go"].split("/")[2]


class Entrant:
    def __init__(self, number, server, speed):
        self.visitor, self.server, self.rng = Visitor(), server, Random(number)
        self.name, self.answer_seconds = f"p{number}", ANSWER_SECONDS / speed
        self.latencies, self.deals, self.reconnections = [], 0, 0

    async def request(self, path, form=None):
        status, answer = await asyncio.to_thread(self.visitor.request, self.server, path, form)
        assert status in (200, 302), (path, status)
        return answer

    async def await_first_table(self, contest, panels):
        line = await Line(self, f"/ws{contest}").connect()
        game = await line.await_table(panels)
        await line.close()
        return game

    async def open_table(self, game):
        await self.request(f"/games/{game}/table/")
        return await Line(self, f"/ws/games/{game}/").connect()

    async def play_deal(self, table, game):
        screen = Screen()
        while game not in screen.parts.get("game", ""):  # the last deal may have sent more
            screen = Screen()
            screen.update(await table.receive())
        while not screen.is_over:
            if not screen.my_turn:
                screen.update(await table.receive())
                continue
            await asyncio.sleep(self.answer_seconds * self.rng.uniform(0.5, 1.5))
            command, sent = screen.some_move(self.rng), time.perf_counter()
            await table.send(**command)
            while screen.ply == command["ply"]:
                screen.update(await table.receive())
            self.latencies.append(time.perf_counter() - sent)
        self.deals += 1

    async def play_together(self, contest):
        """Wait on the contest's page, and then play every deal on one table's page."""
        table = await self.open_table(game := await self.await_first_table(contest, PAGE_PANELS))
        await self.play_deal(table, game)
        result = await Line(self, f"/ws{contest}").connect()
        while game := await result.await_table(["contest_next"], game):
            table.path = f"/ws/games/{game}/"
            await table.send(do="open", game=game)
            await self.play_deal(table, game)

    async def play_in_own_time(self, contest):
        while (address := await self.request(f"{contest}play/", {})) != contest:
            table = await self.open_table(game := address.split("/")[2])
            await self.play_deal(table, game)
            result = await Line(self, f"/ws{contest}").connect()
            await result.send(do="show", panels={"contest_next": game})
            await result.receive()
            await asyncio.sleep(self.answer_seconds)
            await asyncio.gather(table.close(), result.close())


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
    projector = asyncio.create_task(organiser.await_first_table(contest, ["contest_standings"]))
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
        try:
            entrants, seconds = asyncio.run(hold_contest(servers, options))
        finally:
            for server in servers:
                print(*re.findall(".* (?:WARNING|ERROR) .*\n", server.log)[:10], sep="", end="")
        cpu = sum(sum(one.family[0].cpu_times()[:2]) for one in servers) - before
        for server in servers:
            assert "Traceback" not in server.log, server.log
    finished = sum(one.deals == options.deals for one in entrants)
    latencies = [latency for one in entrants for latency in one.latencies]
    print(f"entrants           {finished} of {len(entrants)} finished {options.deals} deals")
    print(f"their moves        {len(latencies)} in {seconds:.0f} s")
    print(f"command to update  {percentiles(latencies)}")
    print(f"reconnections      {sum(one.reconnections for one in entrants)}")
    print(f"serving            {cpu:.0f} s of CPU, without the bots")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entrants", type=int, default=120)
    parser.add_argument("--deals", type=int, default=12)
    parser.add_argument("--form", choices=["together", "own_time"], default="together")
    parser.add_argument("--postgresql", action="store_true", help="two processes, and Redis")
    parser.add_argument("--speed", type=float, default=1, help="times the real pace")
    main(parser.parse_args())
