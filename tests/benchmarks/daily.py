"""Measures the daily deals: python -m tests.benchmarks.daily [DAYS] [FIRST_DAY]

Picks each day's deals from a seed, and has `master` and `novice` play the player's seat against
`master`. Each day's line ends in a digest of its games, for comparing two runs.
"""

import sys
import time
from collections import Counter
from hashlib import sha256
from random import Random

from games.bots.bot import Level, as_move
from games.bots.levels import load_bot, warm_up
from games.daily.picking import LANDLORDS, RULES, candidate, is_decided_by_skill
from games.engine.scoring import settle
from games.engine.state import State
from games.engine.view import View


def play(deal, own, name):
    state = State.start(deal, RULES)
    while (seat := state.turn) is not None:
        view, seed = View.of(state, seat), f"{name} {len(state.turns)}"
        choice = load_bot(Level.MASTER if seat else own).choose(view.position, Random(seed))
        state = state.apply(seat, as_move(choice, view, Random(seed)))
    return state


def measure(days):
    wins, seconds = Counter(), []
    for day in days:
        games, today = [], Counter()
        for number in LANDLORDS:
            rng, began = Random(name := f"{day} {number}"), time.process_time()
            while not is_decided_by_skill(deal := candidate(number, rng)):
                pass
            seconds.append(time.process_time() - began)
            for level in (Level.MASTER, Level.NOVICE):
                games.append(end := play(deal, level, name))
                today[level.value] += settle(end).scores[0] > 0
        digest = sha256(str([[turn.cards for turn in end.turns] for end in games]).encode())
        print(f"day {day}: {dict(today)} {digest.hexdigest()[:12]}", flush=True)
        wins += today
    print(f"wins in {len(seconds)} deals: {dict(wins)}")
    print(f"CPU to pick one: mean {sum(seconds) / len(seconds):.2f} s, most {max(seconds):.2f} s")


if __name__ == "__main__":
    days, first = (int(text) for text in [*sys.argv[1:], *("30", "1")[len(sys.argv) - 1 :]])
    warm_up()
    measure(range(first, first + days))
