"""Times the solver on random positions: python -m tests.benchmarks.solver"""

import time
from contextlib import suppress
from random import Random

import numpy as np

from games.bots.endgames.limits import FULL, TooHardError
from games.bots.endgames.solver import Solver
from games.engine.cards import DECK_RANKS, ranks_of
from games.engine.endgame import OpenPosition


def measure(cards, seats, positions):
    rng, seconds, solved = Random(cards * seats), [], 0
    for _ in range(positions):
        drawn = rng.sample(DECK_RANKS, cards)
        hands = tuple(ranks_of(drawn[seat::seats]) for seat in range(seats))
        began = time.process_time()
        with suppress(TooHardError):
            Solver(FULL._replace(seconds=60)).winning_plays(
                OpenPosition(hands, rng.randrange(seats))
            )
            solved += 1
        seconds.append(time.process_time() - began)
    median, p99, most = 1000 * np.percentile(seconds, [50, 99, 100])
    print(
        f"{cards} cards, {seats} hands: median {median:.1f} ms, p99 {p99:.0f} ms, "
        f"slowest {most:.0f} ms of CPU; {positions - solved} of {positions} past the limit"
    )


if __name__ == "__main__":
    for cards, positions in ((24, 500), (28, 100)):
        for seats in (2, 3):
            measure(cards, seats, positions)
