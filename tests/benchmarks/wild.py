"""Measures games with wilds: python -m tests.benchmarks.wild [GAMES] [LEVEL]

Prints the time of the hint line's slowest verdicts, and then the multipliers that a level's bots
reach among themselves under each rule, on which the lobby's warning rests.
"""

import os
import statistics
import sys
import time
from random import Random

import django

from games.bots.bot import Level, as_move
from games.bots.levels import load_bot
from games.engine.dealing import Shuffle
from games.engine.rules import Rules
from games.engine.scoring import settle
from games.engine.state import State
from games.engine.view import View
from tests.support.deals import deal_of, played


def time_verdicts(hands=100):
    from games.tables.display.advice import verdict

    rng, times = Random(1), []
    others = [*"345689TJQKA2" * 4, *"BR"]
    for naturals in ["333444555666899T", *("".join(rng.sample(others, 16)) for _ in range(hands))]:
        deal = deal_of("7777" + naturals[:13], bottom=naturals[13:], wild="7")
        view = View.of(played(deal, 3), 0)
        began = time.process_time()
        verdict(view, 2, view.hand).html  # noqa: B018
        times.append(1000 * (time.process_time() - began))
    usual, most = statistics.median(times), max(times[1:])
    print(f"verdict on 20 cards with four wilds: median {usual:.1f} ms, most {most:.1f} ms")
    print(f"  the first, which loads the translations: {times[0]:.1f} ms")


def settlements(bot, rules, games):
    for seed in range(games):
        state, rng = State.start(Shuffle(str(seed), ()).deal(rules), rules), Random(seed)
        while (seat := state.turn) is not None:
            view = View.of(state, seat)
            state = state.apply(seat, as_move(bot.choose(view.position, rng), view, rng))
        if settlement := settle(state):
            yield settlement


def measure_swings(level, games):
    for names in ([], ["wild"], ["clumped"], ["clumped", "wild"]):
        ends = list(settlements(load_bot(level), Rules(**dict.fromkeys(names, True)), games))
        times = [end.multiplier for end in ends]
        print(
            f"{level} {'+'.join(names) or 'plain':13}"
            f" bombs {statistics.mean(end.bombs for end in ends):.2f},"
            f" multiplier: mean {statistics.mean(times):.1f},"
            f" median {statistics.median(times):.0f},"
            f" 12 or more in {statistics.mean(one >= 12 for one in times):.0%}",
            flush=True,
        )


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    games, level = [*sys.argv[1:], *("500", "regular")[len(sys.argv) - 1 :]]
    time_verdicts()
    measure_swings(Level(level), int(games))
