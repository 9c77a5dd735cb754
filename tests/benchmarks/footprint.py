"""Measures a first start, and the memory that one player makes the whole site take.

Run it on Linux: python -m tests.benchmarks.footprint
"""

import argparse
import asyncio
import json
import re
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random

from tests.support.clients import Visitor
from tests.support.screen import Screen
from tests.support.servers import Server, wait_until

from .heavy import HARD_ENDGAME


def report(server, moment):
    """Print each process's PSS, which divides a shared page between those that share it."""
    time.sleep(3)  # an idle worker gives back what it has freed
    sizes = [process.memory_full_info().pss / 1e6 for process in server.family]
    each = " + ".join(f"{size:.0f}" for size in sizes)
    print(f"{moment:<24} {sum(sizes):.0f} MB ({each}), or {pss_alone(server) / 1e6:.0f} MB alone")


def pss_alone(server):
    """Return about what the PSS would be if no other program shared the site's libraries."""
    anonymous, files = 0, Counter()
    for process in server.family:
        rollup = Path(f"/proc/{process.pid}/smaps_rollup").read_text()
        anonymous += 1024 * int(re.search(r"Pss_Anon: +(\d+)", rollup)[1])
        files |= Counter({one.path: one.rss - one.anonymous for one in process.memory_maps()})
    return anonymous + files.total()


async def play_a_game(server, visitor):
    """Play a 高手场 game with a hint at every choice, and return its name."""
    slug, screen, rng = await visitor.start(server, "master", "points"), Screen(), Random(0)
    async with visitor.socket(server, slug) as socket:
        answered = None
        while not screen.is_over:
            screen.update(await socket.recv())
            if screen.my_turn and answered != screen.ply:
                answered = screen.ply
                await socket.send(json.dumps({"do": "hints"}))
                await socket.send(json.dumps(screen.some_move(rng)))
    return slug


def review(server, visitor, slug):
    for _ in range(10):  # each request reviews a few decisions
        status, text = visitor.request(server, f"/games/{slug}/coach/", {"step": 0})
        assert status == 200, text


def main(options):
    with tempfile.TemporaryDirectory() as folder:
        site = {"DDZ_DATA_DIR": folder, "DATABASE_URL": "", "REDIS_URL": "", "DDZ_URL": ""}
        if not options.compiled:
            site["NUMBA_CACHE_DIR"] = Path(folder, "numba")
        server, visitor = Server(DDZ_PAUSE_SCALE=0.01, **site), Visitor()
        server.awaits_bots, began = False, time.monotonic()
        with server:
            assert visitor.request(server, "/")[0] == 200
            cpu = sum(server.family[0].cpu_times()[:2])
            print(f"start to the lobby       {time.monotonic() - began:.1f} s, {cpu:.1f} s of CPU")
            wait_until(lambda: "The bots are ready." in server.log, seconds=600)
            print(f"start to the bots        {time.monotonic() - began:.1f} s")
            report(server, "idle")
            slug = asyncio.run(play_a_game(server, visitor))
            report(server, "after a game")
            review(server, visitor, slug)
            report(server, "after its review")
            assert visitor.request(server, HARD_ENDGAME)[0] == 200
            report(server, "after a hard endgame")
            assert "Traceback" not in server.log, server.log


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--compiled", action="store_true", help="keep the compiled code at hand")
    main(parser.parse_args())
