"""Seats a round: at the fewest tables, with the bots spread evenly and few people meeting again."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import permutations
from random import Random

from games.engine.cards import SEATS

BOT = 0  # no entrant has this id
BOT_WEIGHT = 0.25  # sitting with a bot counts as this much of a meeting, so that people take turns
SEARCH_BUDGET = 600  # people seated, over all restarts
Table = list[int]  # the entrants' ids, by seat
Meetings = defaultdict[int, defaultdict[int, float]]


def seat_round(people: Sequence[int], earlier: Iterable[Table], rng: Random) -> list[Table]:
    """Return a round's tables. `earlier` are those of the rounds before it."""
    met: Meetings = defaultdict(lambda: defaultdict(float))
    for table in earlier:
        for one, other in permutations(table, 2):
            met[one][other] += BOT_WEIGHT if BOT in (one, other) else 1
    restarts = max(SEARCH_BUDGET // len(people), 1)
    found = (_improved(_drawn(people, rng), met) for _ in range(restarts))
    best = next(found)
    while _cost(best, met) and (other_tables := next(found, None)):
        best = min(best, other_tables, key=lambda tables: _cost(tables, met))
    return best


def _drawn(people: Sequence[int], rng: Random) -> list[Table]:
    """Return tables at random, with the bots where they leave most people someone to compare to."""
    count = -(-len(people) // len(SEATS))
    bots = count * len(SEATS) - len(people)
    # Of two tables, both have their bot in one seat: in two seats, they would leave two alone.
    bot_seats = [rng.choice(SEATS)] * bots if count == 2 else rng.sample(SEATS, bots)
    empty = {((count - 1 - number) % count, seat) for number, seat in enumerate(bot_seats)}
    queue = iter(rng.sample(people, len(people)))
    return [
        [BOT if (table, seat) in empty else next(queue) for seat in SEATS] for table in range(count)
    ]


def _improved(tables: list[Table], met: Meetings) -> list[Table]:
    """Swap people between tables for as long as a swap makes fewer of them meet again."""
    chairs = [(table, seat) for table in tables for seat in SEATS if table[seat] != BOT]
    has_improved = True
    while has_improved:
        has_improved = False
        for table, seat in chairs:
            for other, other_seat in chairs if _cost([table], met) else ():
                before = _cost([table, other], met)
                table[seat], other[other_seat] = other[other_seat], table[seat]
                if _cost([table, other], met) < before:
                    has_improved = True
                    break
                table[seat], other[other_seat] = other[other_seat], table[seat]
    return tables


def _cost(tables: Iterable[Table], met: Meetings) -> float:
    """Return how often those who share a table have met, squared, so that repeats are spread."""
    return sum(met[a][b] ** 2 + met[a][c] ** 2 + met[b][c] ** 2 for a, b, c in tables)
