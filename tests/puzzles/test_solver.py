import json
import subprocess
import sys
from random import Random

import pytest

from games.bots.endgames.limits import Limit, TooHardError
from games.bots.endgames.solver import Solver
from games.engine.cards import DECK_RANKS, ranks_of
from games.engine.endgame import OpenPosition

from . import minimax

# Narrow decks give the runs, planes, bombs and rockets that small hands would otherwise lack.
DECKS = [DECK_RANKS, DECK_RANKS[:24], DECK_RANKS[:12] + "BR", DECK_RANKS[36:], DECK_RANKS[:28:2]]


def small_position(rng, most):
    seats = rng.choice([2, 3])
    cards = rng.sample(rng.choice(DECKS), rng.randint(most - 4, most))
    cuts = [0, *sorted(rng.sample(range(1, len(cards)), seats - 1)), None]
    hands = tuple(ranks_of(cards[cuts[seat] : cuts[seat + 1]]) for seat in range(seats))
    return OpenPosition(hands, rng.randrange(seats))


@pytest.mark.slow
def test_every_winning_lead_is_the_minimaxs():
    rng = Random(1)
    for _ in range(3000):
        position = small_position(rng, 12)
        wins = {play.ranks for play in Solver().winning_plays(position)}
        assert wins == minimax.winning_leads(position.hands, position.landlord), position


def test_the_winners_hurry_and_the_losers_hold_out():
    rng = Random(2)
    for _ in range(300):
        position = small_position(rng, 9)
        line = Solver().main_line(position)
        assert len(line) == minimax.length(position.hands, position.landlord), position


@pytest.mark.parametrize("limit", [Limit(nodes=5000, seconds=60), Limit(nodes=10**12, seconds=0)])
def test_work_is_bounded(limit):
    solver = Solver(limit)
    with pytest.raises(TooHardError):
        solver.winning_plays(OpenPosition((DECK_RANKS[::3], DECK_RANKS[1::3], DECK_RANKS[2::3])))
    assert solver.nodes_spent <= 5000


def test_the_command_answers_each_line_and_refuses_the_impossible(tmp_path):
    exchange = [
        ({"hands": ["34A", "5K"]}, {"wins": ["3", "4"]}),
        ({"hands": ["3A", "K", "45"], "landlord": 0}, {"wins": ["A"]}),
        ({"hands": ["34", "5"], "line": True}, {"wins": [], "line": ["3", "5"]}),
        ({"hands": ["3", "4", "5"]}, {"error": '"landlord" is missing'}),
        ({"hands": ["333", "33"]}, {"error": "the hands hold more of rank 3 than a deck does"}),
        ({"hands": ["3", ""]}, {"error": "a hand has 1 to 20 cards"}),
        ({"hands": ["3"]}, {"error": "an endgame has two or three hands"}),
    ]
    file = tmp_path / "positions.jsonl"
    file.write_text("".join(json.dumps(request) + "\n" for request, _ in exchange))
    done = subprocess.run([sys.executable, "manage.py", "solve", file], capture_output=True)
    assert list(map(json.loads, done.stdout.splitlines())) == [reply for _, reply in exchange]
    assert done.returncode == 1
