"""What a move at a friends' table costs the server, with and without watchers."""

import argparse
import asyncio
import json
from random import Random

import psutil

from tests.support.clients import Visitor
from tests.support.screen import Screen
from tests.support.servers import Server
from tests.support.site import set_up_site


async def follow(server, visitor, game, think):
    """Loads the table as a browser does, and plays its turns, if it has any."""
    await asyncio.to_thread(visitor.request, server, game.get_absolute_url())
    async with visitor.socket(server, game.slug) as socket:
        screen, answered = Screen(), None
        while not screen.is_over:
            screen.update(await socket.recv())
            if screen.my_turn and answered != screen.ply:
                answered = screen.ply
                await asyncio.sleep(think)
                await socket.send(json.dumps(screen.some_move(Random(answered))))
    return screen.ply


def cost_of_a_move(server, watchers, tables, think):
    from tests.support.games import CHANCE, friends_game, new_user, session_of

    CHANCE.seed(watchers)
    followers = []
    for _ in range(tables):
        users = [new_user() for _ in range(3 + watchers)]
        game = friends_game(*users, clock=0).game
        for user in users:
            followers.append((Visitor(), game))
            followers[-1][0].cookies["ddz_session"] = session_of(user)

    async def play():
        return await asyncio.gather(*(follow(server, *one, think) for one in followers))

    process = psutil.Process(server.process.pid)
    before = sum(process.cpu_times()[:2])
    moves = sum(asyncio.run(play())) / (3 + watchers)
    return 1000 * (sum(process.cpu_times()[:2]) - before) / moves


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=6)
    parser.add_argument("--think", type=float, default=1, help="seconds that a player takes")
    options = parser.parse_args()
    set_up_site()
    with Server(DDZ_RATE_SCALE=100) as server:
        cost_of_a_move(server, 1, 1, 0)  # fills the caches
        alone, watched = (cost_of_a_move(server, n, **vars(options)) for n in (0, 20))
        assert "Traceback" not in server.log, server.log
    print(f"CPU a move: {alone:.2f} ms unwatched, {watched:.2f} ms with 20 watchers", end="")
    print(f" ({watched / alone:.1f} times)")
