"""Measure what a full friends' room costs the server: idle, on a change, and after a long match."""

import argparse
import asyncio
import json
import statistics
import time

import psutil
from websockets.asyncio.client import connect

from tests.support.clients import Visitor
from tests.support.servers import Server
from tests.support.site import set_up_site

PEOPLE = 23


async def wait_in_room(server, room, cookie, pushes):
    """Keep a waiting room's socket open as a browser does, and collect what is pushed."""
    address, headers = server.url.replace("http", "ws") + room.socket_address, {"Cookie": cookie}
    async with connect(
        address, origin=server.url, additional_headers=headers, proxy=None
    ) as socket:
        panels = {"waiting": "", "managing": "", "room_notice": "room"}
        await socket.send(json.dumps({"do": "show", "panels": panels}))
        async for message in socket:
            if message == "ping":
                await socket.send('{"do": "pong"}')
            else:
                pushes.append(message)


async def measure(server, room, sessions, seconds):
    process, pushes, browser = psutil.Process(server.process.pid), [], Visitor()
    browser.cookies["ddz_session"] = sessions[-1]

    async def cpu_during(work):
        before = sum(process.cpu_times()[:2])
        await work
        return 1000 * (sum(process.cpu_times()[:2]) - before)

    async def change_often():
        for wanted in ("yes", "no") * 10:
            await asyncio.to_thread(
                browser.request, server, f"/t/{room.slug}/queue/", {"wanted": wanted}
            )
            await asyncio.sleep(0.5)

    empty = await cpu_during(asyncio.sleep(seconds)) / seconds
    pages = [
        asyncio.create_task(wait_in_room(server, room, f"ddz_session={one}", pushes))
        for one in sessions
    ]
    await asyncio.sleep(5)
    pushes.clear()
    idle = await cpu_during(asyncio.sleep(seconds)) / seconds
    print(
        f"Idle, {PEOPLE} people: {idle:.1f} ms of CPU a second ({empty:.1f} with nobody),", end=""
    )
    print(f" and {len(pushes)} messages besides pings")
    for name, path in (("Room", room), ("Scoreboard", await room.matches.aget())):
        times = []
        for _ in range(9):
            began = time.perf_counter()
            await asyncio.to_thread(browser.request, server, path.get_absolute_url())
            times.append(1000 * (time.perf_counter() - began))
        print(f"{name}: {statistics.median(times):.0f} ms")
    print(f"A change, pushed to all: {await cpu_during(change_often()) / 20:.0f} ms of CPU")
    assert not any(page.done() for page in pages)


def main(deals, seconds):
    set_up_site()
    from tests.support.games import friends_game, new_user, next_deal, play_out, session_of

    users = [new_user() for _ in range(PEOPLE)]
    room = play_out(friends_game(*users)).game.room
    for seed in range(deals - 1):
        play_out(next_deal(room), seed)
    sessions = list(map(session_of, users))
    with Server(DDZ_RATE_SCALE=100) as server:
        asyncio.run(measure(server, room, sessions, seconds))
        assert "Traceback" not in server.log, server.log


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=500, help="in the room's match so far")
    parser.add_argument("--seconds", type=int, default=20, help="for which it is left idle")
    main(**vars(parser.parse_args()))
