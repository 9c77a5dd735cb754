"""Measures the CPU of a move at friends' tables, on one server process and on two.

Both use PostgreSQL and Redis. With two, every table has players on both, which is the worst case.
"""

import argparse
import asyncio
import json
from contextlib import AsyncExitStack, ExitStack
from itertools import islice
from random import Random

import psutil

from tests.support.clients import Visitor
from tests.support.screen import Screen
from tests.support.servers import Postgres, Redis, Server
from tests.support.site import set_up_site


async def play(socket, think, rng, moves):
    """Play a seat until the game is over, and add each of its moves to `moves`."""
    screen, answered = Screen(), None
    while not screen.is_over:
        screen.update(await socket.recv())
        if screen.my_turn and screen.ply != answered:
            answered = screen.ply
            await asyncio.sleep(think * rng.uniform(0.5, 1.5))
            if (command := screen.some_move(rng)).get("cards"):
                await socket.send(json.dumps({"do": "check", "cards": command["cards"]}))
            await socket.send(json.dumps(command))
            moves.append(command)


async def measure(servers, seats, think):
    """Return the servers' CPU for a move in ms, from when all are connected until half are done."""
    processes = [psutil.Process(server.process.pid) for server in servers]
    async with AsyncExitStack() as stack:
        sockets = [
            await stack.enter_async_context(visitor.socket(servers[number % len(servers)], slug))
            for number, (visitor, slug) in enumerate(seats)
        ]
        await asyncio.sleep(2)
        before = sum(sum(one.cpu_times()[:2]) for one in processes)
        moves = []
        players = [
            asyncio.create_task(play(socket, think, Random(number), moves))
            for number, socket in enumerate(sockets)
        ]
        # The last few games would mostly measure an idle server.
        for finished in islice(asyncio.as_completed(players), len(players) // 2):
            await finished
        cpu = sum(sum(one.cpu_times()[:2]) for one in processes) - before
        for player in players:
            player.cancel()
        return 1000 * cpu / len(moves)


def deal_tables(count):
    """Start some friends' games, and return a signed-in visitor and a game's name for each seat."""
    from games.tables.clock import awaited_games
    from tests.support.games import friends_game, new_user, session_of

    awaited_games().update(outcome="abandoned")  # or autopilot would finish the last run's games
    seats = []
    for _ in range(count):
        users = [new_user() for _ in range(3)]
        slug = friends_game(*users, clock=0).game.slug
        for user in users:
            seats.append((Visitor(), slug))
            seats[-1][0].cookies["ddz_session"] = session_of(user)
    return seats


def main(tables, think):
    costs = []
    with Postgres() as postgres, Redis() as redis:
        set_up_site(postgres.url)
        for count in (1, 2):
            seats = deal_tables(tables)
            with ExitStack() as stack:
                servers = [stack.enter_context(Server(REDIS_URL=redis.url)) for _ in range(count)]
                costs.append(asyncio.run(measure(servers, seats, think)))
                assert all("Traceback" not in server.log for server in servers), servers[0].log
    print(f"CPU a move: {costs[0]:.2f} ms on one process, {costs[1]:.2f} ms on two", end="")
    print(f" ({costs[1] / costs[0]:.2f} times)")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--think", type=float, default=1, help="seconds that a player takes")
    main(**vars(parser.parse_args()))
