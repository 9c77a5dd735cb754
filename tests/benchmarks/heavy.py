"""Measures tables while one person asks for 40 hard endgames and downloads 20,000 games.

python -m tests.benchmarks.heavy
"""

import argparse
import asyncio
import gc
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random

from tests.support.clients import Visitor
from tests.support.servers import Server
from tests.support.site import set_up_site

from .load import ANSWER_SECONDS, Run, percentiles, play

# The solver spends its whole limit on this.
HARD_ENDGAME = (
    "/puzzles/own/?mine=34567778999TTJJQQ22B&next=355567889TQKAAAA2&last=33444668TJJQKKK2R"
    "&sides=mine"
)
VERDICTS = {"算不": "too hard", "忙": "busy"}


def cpu_seconds(server):
    """Return the CPU time of the server, and of its workers together."""
    own, *workers = (sum(process.cpu_times()[:2]) for process in server.family)
    return own, sum(workers)


async def observe(run, label, work):
    """Print how the tables fared during `work`, and return its result."""
    run.latencies.clear()
    began, before = time.monotonic(), cpu_seconds(run.server)
    result = await work
    own, workers = (now - was for now, was in zip(cpu_seconds(run.server), before, strict=True))
    moves = percentiles(run.latencies) if run.latencies else "no moves"
    cpu = f"{own:.1f} s of CPU in the server and {workers:.1f} s in workers"
    print(f"{label:<6} {time.monotonic() - began:.0f} s: {moves}; {cpu}")
    return result


async def measure(server, visitor, options):
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(options.endgames + 33))
    run, players = Run(server, ANSWER_SECONDS), []
    for number in range(options.tables):
        tier = ("novice", "regular", "master")[number % 3]
        players.append(asyncio.create_task(play(run, tier, Random(number))))
        await asyncio.sleep(options.ramp / options.tables)
    gc.disable()  # a pause in this process would be counted as the server's
    await observe(run, "quiet", asyncio.sleep(options.ramp / 3))
    paths = ["/history/games.jsonl", *[HARD_ENDGAME] * options.endgames]
    requests = asyncio.gather(*(asyncio.to_thread(visitor.request, server, one) for one in paths))
    (_, download), *pages = await observe(run, "heavy", requests)
    verdicts = Counter(word for _, page in pages for zh, word in VERDICTS.items() if zh in page)
    print(f"{run.tables} tables, {len(download.splitlines())} games, endgames {dict(verdicts)}")
    assert not any(player.done() for player in players), "a player has failed"


def main(options):
    set_up_site()
    from games.models import Action
    from tests.support.games import new_user, session_of
    from tests.support.stored_games import store_games

    user, visitor = new_user(), Visitor()
    store_games(user, options.games)
    visitor.cookies["ddz_session"] = session_of(user)
    # Every player comes from one address, which the limits would otherwise refuse.
    with Server(DDZ_RATE_SCALE=100) as server:
        asyncio.run(measure(server, visitor, options))
        assert "Traceback" not in server.log, server.log
    print(f"search cut in {Action.objects.exclude(effort=None).count()} master moves")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=500)
    parser.add_argument("--ramp", type=float, default=60, help="seconds over which players arrive")
    parser.add_argument("--games", type=int, default=20_000, help="that are downloaded")
    parser.add_argument("--endgames", type=int, default=40)
    main(parser.parse_args())
