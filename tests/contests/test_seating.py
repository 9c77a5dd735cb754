from collections import Counter
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from games.contests.seating import BOT, seat_round
from games.tables.match_points import match_points, ranks


def test_match_points_are_two_for_a_lower_score_and_one_for_an_equal():
    assert match_points([6, 12, -6, 6]) == [Fraction(1, 2), 1, 0, Fraction(1, 2)]
    assert match_points([0, 0]) == [Fraction(1, 2)] * 2
    assert ranks([3, 5, 3, 1]) == [2, 1, 2, 4]


@pytest.mark.parametrize("count", [*range(1, 15), 119, 120])
def test_everyone_sits_at_the_fewest_tables_and_the_bots_are_spread(count):
    people = list(range(1, count + 1))
    tables = seat_round(people, [], Random(count))
    assert sorted(one for table in tables for one in table if one != BOT) == people
    assert len(tables) == (count + 2) // 3
    bots = [table.count(BOT) for table in tables]
    assert max(bots) - min(bots) <= 1
    holders = Counter(seat for table in tables for seat, one in enumerate(table) if one != BOT)
    assert min(holders.values()) > 1 or count in (
        1,
        2,
        3,
        5,
    )  # nobody lacks a comparison needlessly


@pytest.mark.parametrize(("count", "rounds"), [(7, 2), (9, 4), (12, 3), (30, 8), (120, 8)])
def test_nobody_meets_anyone_twice_where_that_can_be_avoided(count, rounds):
    tables = []
    for number in range(rounds):
        tables += seat_round(list(range(1, count + 1)), tables, Random(number))
    met = Counter(pair for table in tables for pair in combinations(sorted(table), 2))
    assert {times for pair, times in met.items() if BOT not in pair} == {1}
