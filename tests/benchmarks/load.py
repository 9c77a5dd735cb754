"""Players sign in and play whole games on one server process, for a bounded time."""

import argparse
import asyncio
import gc
import json
import resource
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from random import Random

import psutil
from django.utils import timezone

from tests.support.clients import TurnedAwayError, Visitor
from tests.support.screen import Screen
from tests.support.servers import Server
from tests.support.site import set_up_site

ANSWER_SECONDS = 3
HINTED = 0.25  # of the players' turns
ECHO = [sys.executable, str(Path(__file__).with_name("echo.py"))]


@dataclass
class Run:
    server: Server
    tables: int = 0
    turned_away: int = 0
    latencies: list = field(default_factory=list)
    hint_latencies: list = field(default_factory=list)


async def take_hint(run, socket, screen):
    sent = time.perf_counter()
    await socket.send(json.dumps({"do": "hints"}))
    while "reply" not in screen.update(await socket.recv()):
        pass
    run.hint_latencies.append(time.perf_counter() - sent)


async def play(run, tier, rng):
    visitor, result = Visitor(), None
    while True:
        try:
            slug = await visitor.start(run.server, tier, rng.choice(["points", "rob"]), result)
        except TurnedAwayError:
            run.turned_away += 1
            await asyncio.sleep(10)
            continue
        run.tables += 1
        async with visitor.socket(run.server, slug) as socket:
            screen = Screen()
            while not screen.is_over:
                screen.update(await socket.recv())
                while screen.my_turn:
                    await asyncio.sleep(ANSWER_SECONDS / 2)
                    has_choice = screen.state["phase"] == "playing" and "stuck" not in screen.state
                    if has_choice and rng.random() < HINTED:
                        await take_hint(run, socket, screen)
                    await asyncio.sleep(ANSWER_SECONDS / 2)
                    command, sent = screen.some_move(rng), time.perf_counter()
                    await socket.send(json.dumps(command))
                    while screen.ply == command["ply"]:
                        screen.update(await socket.recv())
                    run.latencies.append(time.perf_counter() - sent)
        run.tables -= 1
        result = screen.parts["result"]


async def echo(run, tier, rng):
    async with Visitor().socket(run.server, "echo") as socket:
        run.tables += 1
        while True:
            await asyncio.sleep(ANSWER_SECONDS)
            sent = time.perf_counter()
            await socket.send("x" * 2000)
            await socket.recv()
            run.latencies.append(time.perf_counter() - sent)


async def measure(server, player, options, seconds):
    """Returns the run, the window's start and end, CPU seconds in it, and memory."""
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(32))
    run, process, players = Run(server), psutil.Process(server.process.pid), []
    for number in range(options.tables):
        tier = options.tiers[number % len(options.tiers)]
        players.append(asyncio.create_task(player(run, tier, Random(number))))
        await asyncio.sleep(min(options.ramp, seconds) / options.tables)
    await asyncio.sleep(5)
    gc.disable()  # a pause in this process would be counted as the server's
    family = [process, *process.children()]
    run.latencies.clear()
    run.hint_latencies.clear()
    start, before = timezone.now(), [sum(one.cpu_times()[:2]) for one in family]
    done, _ = await asyncio.wait(players, timeout=seconds, return_when=asyncio.FIRST_EXCEPTION)
    for failed in done:
        failed.result()
    cpu = [sum(one.cpu_times()[:2]) - was for one, was in zip(family, before, strict=True)]
    return run, (start, timezone.now()), cpu, sum(one.memory_info().rss for one in family)


def percentiles(seconds):
    ordered = sorted(seconds)
    median, p99 = (1000 * ordered[len(ordered) * share // 100] for share in (50, 99))
    return f"median {median:.0f} ms, p99 {p99:.0f} ms"


def bot_lateness(window):
    """From the log: each bot move's time, less the time at which it fell due."""
    from games.models import Action, Game
    from games.tables.log import replay
    from games.tables.schedule import next_move
    from games.tables.table import Table

    games = Game.objects.filter(pk__in=Action.objects.filter(at__range=window).values("game"))
    for game in games.prefetch_related("actions", "seats__user__player").iterator(chunk_size=200):
        seats = tuple(game.seats.all())
        for (last, state), (action, _) in pairwise(replay(game, game.actions.all())):
            if action.actor == "bot" and window[0] < action.at < window[1]:
                due = next_move(Table(game, seats, state, action.ply, 0, last.at))
                yield (action.at - last.at).total_seconds() - due.pause


def main(options):
    set_up_site()
    from games.models import Action
    from tests.support.games import new_user
    from tests.support.stored_games import store_games

    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    if options.stored:
        store_games(new_user(), options.stored)
    # Every player comes from one address, which the limits would otherwise refuse.
    with Server(DDZ_RATE_SCALE=100) as server:
        run, window, cpu, memory = asyncio.run(measure(server, play, options, options.seconds))
        assert "Traceback" not in server.log, server.log
    moves = Action.objects.filter(at__range=window).exclude(verb="deal")
    searched, count = moves.filter(actor="bot", game__tier="master"), moves.count()
    serving, thinking = 1000 * cpu[0] / count, 1000 * sum(cpu[1:]) / count
    cut = searched.exclude(effort=None).count()
    print(f"tables held        {run.tables} of {options.tables}, {run.turned_away} turned away")
    print(f"moves              {count} in {(window[1] - window[0]).total_seconds():.0f} s")
    print(f"command to update  {percentiles(run.latencies)}")
    print(f"hints              {percentiles(run.hint_latencies)}")
    print(f"bots late by       {percentiles(bot_lateness(window))}")
    print(f"CPU a move         {serving:.2f} ms, and {thinking:.2f} ms of thinking")
    print(f"search cut         in {cut} of {searched.count()} master moves")
    print(f"memory             {memory / 1e6:.0f} MB, with the workers")
    with Server(ECHO) as server:
        run, _, cpu, memory = asyncio.run(measure(server, echo, options, 12))
    cost = f"{1000 * cpu[0] / len(run.latencies):.2f} ms of CPU, {memory / 1e6:.0f} MB"
    print(f"bare echo          {percentiles(run.latencies)}, {cost}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--tiers", nargs="+", default=["novice", "regular", "master"])
    parser.add_argument("--ramp", type=float, default=120, help="seconds over which players arrive")
    parser.add_argument("--seconds", type=float, default=200, help="measured, after the ramp")
    parser.add_argument("--stored", type=int, default=0, help="finished games in the database")
    main(parser.parse_args())
