"""`manage.py` for the tests' servers: its shuffles and its bots repeat whenever a test does.

A game's shuffle follows from a ticket and the secret key, and its bots' choices from its name and
the key. So it is enough to seed the tickets and the names, by the test that is running.
"""

import os
import sys
from functools import cache
from pathlib import Path
from random import Random
from string import ascii_letters


@cache
def generator(seed):
    return Random(seed)


def chance(purpose):
    test = Path(os.environ["DDZ_DATA_DIR"], "running_test").read_text()
    return generator(f"{test} {os.environ['SERVER_NAME']} {purpose}")


def seed_tickets_and_names(replace, generator_for):
    from games.models import games
    from games.tables.seeds import ServerSeed

    def name(size):
        return "".join(generator_for("names").sample(ascii_letters, size))

    replace(ServerSeed, "new", lambda: ServerSeed(generator_for("tickets").randbytes(16).hex()))
    replace(games, "get_random_string", name)


if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).parents[2])
    from django.core.signals import request_started

    from ddzsite.cli import main

    def seed(**signal):
        seed_tickets_and_names(setattr, chance)

    request_started.connect(seed)
    main()
