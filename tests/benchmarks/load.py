"""Players sign in and play whole games on one server process, for a bounded time."""

import argparse
import asyncio
import gc
import json
import resource
import secrets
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
from tests.support.screen import Screen, data_of
from tests.support.servers import Server
from tests.support.site import set_up_site

ANSWER_SECONDS = 3
HINTED = 0.25  # of the players' turns
ECHO = [sys.executable, str(Path(__file__).with_name("echo.py"))]


@dataclass
class Run:
    server: Server
    answer_seconds: float
    tables: int = 0
    turned_away: int = 0
    latencies: list = field(default_factory=list)
    hint_latencies: list = field(default_factory=list)
    steal: float = 0  # per cent of CPU time that a virtual machine's host gave to others


async def ask(socket, screen, **command):
    """Send a command, and return its reply and the seconds that it took."""
    sent = time.perf_counter()
    await socket.send(json.dumps(command))
    while "reply" not in (parts := screen.update(await socket.recv())):
        pass
    return data_of(parts["reply"]), time.perf_counter() - sent


async def take_turn(run, socket, screen, rng):
    """Think, perhaps take a hint, select cards as the hint line judges them, and move."""
    await asyncio.sleep(run.answer_seconds / 2)
    has_choice = screen.state["phase"] == "playing" and "stuck" not in screen.state
    if has_choice and rng.random() < HINTED:
        run.hint_latencies.append((await ask(socket, screen, do="hints"))[1])
    if (command := screen.some_move(rng)).get("cards"):
        await ask(socket, screen, do="check", cards=command["cards"])
    await asyncio.sleep(run.answer_seconds / 2)
    sent = time.perf_counter()
    await socket.send(json.dumps(command))
    while screen.ply == command["ply"]:
        screen.update(await socket.recv())
    run.latencies.append(time.perf_counter() - sent)


async def play(run, tier, rng):
    """Come through the lobby, and then play game after game on the one page, as a browser does."""
    visitor, slug = Visitor(), None
    while slug is None:
        try:
            slug = await visitor.start(run.server, tier, rng.choice(["points", "rob"]))
        except TurnedAwayError:
            run.turned_away += 1
            await asyncio.sleep(10)
    run.tables += 1
    async with visitor.socket(run.server, slug) as socket:
        screen = Screen()
        while True:
            parts = screen.update(await socket.recv())
            while screen.my_turn:
                await take_turn(run, socket, screen, rng)
                parts = screen.parts
            if "notices" in parts:
                run.turned_away += 1
                del screen.parts["notices"]
                await asyncio.sleep(10)
            elif not (screen.is_over and "state" in parts):
                continue
            await asyncio.sleep(run.answer_seconds)
            await socket.send(json.dumps({"do": "again", "seed": secrets.token_hex(16)}))


async def echo(run, tier, rng):
    async with Visitor().socket(run.server, "echo") as socket:
        run.tables += 1
        while True:
            await asyncio.sleep(run.answer_seconds)
            sent = time.perf_counter()
            await socket.send("x" * 2000)
            await socket.recv()
            run.latencies.append(time.perf_counter() - sent)


async def measure(server, player, options, seconds):
    """Return the run, the window's start and end, CPU seconds in it, and memory."""
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(32))
    run, players = Run(server, ANSWER_SECONDS / options.speed), []
    for number in range(options.tables):
        tier = options.tiers[number % len(options.tiers)]
        players.append(asyncio.create_task(player(run, tier, Random(number))))
        await asyncio.sleep(min(options.ramp, seconds) / options.tables)
    while run.tables + run.turned_away < options.tables and not any(one.done() for one in players):
        await asyncio.sleep(0.1)
    await asyncio.sleep(5)
    gc.disable()  # a pause in this process would be counted as the server's
    family = server.family
    run.latencies.clear()
    run.hint_latencies.clear()
    start, before = timezone.now(), [sum(one.cpu_times()[:2]) for one in family]
    psutil.cpu_times_percent()
    done, _ = await asyncio.wait(players, timeout=seconds, return_when=asyncio.FIRST_EXCEPTION)
    for failed in done:
        failed.result()
    run.steal = getattr(psutil.cpu_times_percent(), "steal", 0)
    cpu = [sum(one.cpu_times()[:2]) - was for one, was in zip(family, before, strict=True)]
    return run, (start, timezone.now()), cpu, sum(one.memory_full_info().pss for one in family)


def percentiles(seconds):
    ordered = sorted(seconds)
    median, p99 = (1000 * ordered[len(ordered) * share // 100] for share in (50, 99))
    return f"median {median:.0f} ms, p99 {p99:.0f} ms"


def bot_lateness(window, speed):
    """Yield each bot move's time in the log, less the time at which it fell due."""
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
                yield (action.at - last.at).total_seconds() - due.pause / speed


def main(options):
    set_up_site()
    from games.models import Action
    from tests.support.games import new_user
    from tests.support.stored_games import store_games

    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    if options.stored:
        store_games(new_user(), options.stored)
    # Every player comes from one address, which the limits would otherwise refuse.
    with Server(DDZ_RATE_SCALE=100, DDZ_PAUSE_SCALE=1 / options.speed) as server:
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
    print(f"bots late by       {percentiles(bot_lateness(window, options.speed))}")
    print(f"CPU a move         {serving:.2f} ms, and {thinking:.2f} ms of thinking")
    print(f"search cut         in {cut} of {searched.count()} master moves")
    print(f"memory             {memory / 1e6:.0f} MB, with the workers")
    print(f"steal time         {run.steal:.0f}%")
    with Server(ECHO) as server:
        run, _, cpu, memory = asyncio.run(measure(server, echo, options, 12))
    echoing = 1000 * cpu[0] / len(run.latencies)
    cost = f"{echoing:.2f} ms of CPU, {memory / 1e6:.0f} MB"
    print(f"bare echo          {percentiles(run.latencies)}, {cost}")
    print(f"a move over an echo {serving / echoing:.1f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--tiers", nargs="+", default=["novice", "regular", "master"])
    parser.add_argument("--ramp", type=float, default=120, help="seconds over which players arrive")
    parser.add_argument("--seconds", type=float, default=200, help="measured, after the ramp")
    parser.add_argument("--speed", type=float, default=1, help="times the real pace, to profile")
    parser.add_argument("--stored", type=int, default=0, help="finished games in the database")
    main(parser.parse_args())
