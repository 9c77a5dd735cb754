"""Time the board's answer, from its link to its page, at turns of `regular`'s games.

A third of the games are plain, a third clumped and a third have wilds. CPU time counts the
coach's worker too, and is what the wall time comes to on an idle machine.
"""

import argparse
import os
import time
from itertools import chain, count, islice
from random import Random

import numpy as np
import psutil

from games.bots.bot import Level
from games.engine.rules import Rules
from games.engine.view import View
from tests.support.site import set_up_site

from .reading import some_turns

RULES = Rules(), Rules(clumped=True), Rules(wild=True)


def query(state):
    position = View.of(state, state.turn).position
    plays = (f"{play.spent}={play.ranks}" if play.ranks else "P" for play in position.plays)
    return {
        "hand": position.hand,
        "bottom": position.bottom,
        "plays": "-".join(plays),
        "wild_rank": position.wild,
        "sides": ("mine", "next", "last")[(position.landlord - position.seat) % 3],
        **dict.fromkeys(state.rules.house_rules, "on"),
    }


def cpu_seconds(processes):
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def main(positions):
    os.environ["DDZ_RATE_SCALE"] = "1000"
    set_up_site()
    from django.test import Client

    from games import workers

    games = (some_turns(Level.REGULAR, RULES[n % 3], Random(f"board {n}")) for n in count())
    states = (state for state in chain.from_iterable(games) if state.legal_plays()[1:])
    first, *queries = map(query, islice(states, positions + 1))
    for started in workers.start():
        started.result()
    (client := Client()).get("/ask/", first)  # it starts the coach's worker
    processes, times = [me := psutil.Process(), *me.children(recursive=True)], []
    for one in queries:
        cpu, wall = cpu_seconds(processes), time.perf_counter()
        assert 'class="choices"' in client.get("/ask/", one).text, one
        times.append((cpu_seconds(processes) - cpu, time.perf_counter() - wall))
    workers.stop()
    for name, seconds in zip(("CPU", "wall"), np.array(times).T, strict=True):
        print(
            name,
            "median {:.2f} s, p99 {:.2f} s, most {:.2f} s".format(
                *np.percentile(seconds, [50, 99, 100])
            ),
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=300)
    main(parser.parse_args().positions)
