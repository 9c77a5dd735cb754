"""Measure the rating against real results, and count the mistakes that get a reason.

Each player takes one seat of the same deals, with the network in the other two. The games and
their figures are kept in FOLDER, so each is worked out once. Use a new folder for new weights.
"""

import argparse
import json
import time
from collections import Counter
from pathlib import Path
from statistics import mean, stdev

from tqdm import tqdm

from games.bots.bot import Level
from games.bots.judging.hindsight import points_by_turn
from games.bots.judging.reasons import Why, explain
from games.bots.judging.rewinding import each_turn, position_of
from games.bots.judging.scale import game_points
from games.bots.judging.verdicts import review
from games.bots.levels import load_bot, load_master
from games.engine.fields import Fields
from games.engine.judging import classify
from games.engine.records import replay_record, write_record
from games.engine.scoring import settle
from games.training.entrants import RLCard
from games.training.fitting import seated_game
from tests.support.reasons import check_reason

PLAYERS = ["master", "regular", "novice", "slips", "rlcard"]
SLIPS = 0.15  # how often that player, who is otherwise the network, plays at random


def network(position, rng):
    return load_master().choose(position, rng, effort=0)


def slips(position, rng):
    return rng.choice(position.legal_plays()) if rng.random() < SLIPS else network(position, rng)


def player(name):
    if name in list(Level):
        return load_bot(Level(name)).choose
    return RLCard().choose if name == "rlcard" else {"network": network, "slips": slips}[name]


def kept(path, count, work_out):
    """A line of JSON for each number. A run that was stopped goes on."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a+", buffering=1) as file:
        file.seek(0)
        rows = [json.loads(line) for line in file]
        for number in tqdm(range(len(rows), count), path.stem, disable=None):
            rows.append(work_out(number))
            print(json.dumps(rows[-1]), file=file)
    return rows[:count]


def games_of(name, options):
    choose = player(name)

    def work_out(number):
        state, started = seated_game(load_master(), choose, number), time.process_time()
        points = points_by_turn(load_master(), state, 0) if name != "network" else {}
        return write_record(state) | {
            "won": settle(state).scores[0] > 0,
            "as_landlord": state.landlord == 0,
            "points": list(points.values()),
            "seconds": time.process_time() - started,
        }

    return kept(options.folder / f"{name}.jsonl", options.games or 1000, work_out)


def measure(options):
    """In points of winning chance, with 95% intervals."""
    reference = games_of("network", options)
    for name in options.players or PLAYERS:
        games = games_of(name, options)
        really = [100 * (a["won"] - b["won"]) for a, b in zip(games, reference, strict=True)]
        rated = [game_points(game["points"]) for game in games]
        print(
            f"{name:8} really {interval(really)}, rated {interval(rated)};",
            f"one game's deviation {stdev(rated):.1f},",
            f"a result's {stdev(100 * game['won'] for game in games):.1f};",
            f"{1000 * mean(game['seconds'] for game in games):.0f} ms a game",
        )


def interval(values):
    return f"{mean(values):+5.1f} ± {1.96 * stdev(values) / len(values) ** 0.5:.1f}"


def flagged_plays(name, options):
    """The position, the play made and the advice of each, and the seconds that each game took."""
    options.games = options.games or 300
    ends = [replay_record(Fields(game)) for game in games_of(name, options)]

    def work_out(number):
        started = time.process_time()
        verdicts = {
            len(state.turns): review(load_master(), position_of(state), made)
            for state, made in each_turn(ends[number])
            if state.turn == 0
        }
        advice = {str(turn): one.advice for turn, one in verdicts.items() if one.is_mistake}
        return {"advice": advice, "seconds": time.process_time() - started}

    reviews = kept(options.folder / f"{name}-reviews.jsonl", len(ends), work_out)
    flagged = [
        (position_of(state), made, classify(reviewed["advice"][str(turn)]))
        for end, reviewed in zip(ends, reviews, strict=True)
        for turn, (state, made) in enumerate(each_turn(end))
        if str(turn) in reviewed["advice"]
    ]
    return flagged, [reviewed["seconds"] for reviewed in reviews]


def reasons(options):
    for name in options.players or ["novice", "rlcard"]:
        flagged, seconds = flagged_plays(name, options)
        found = Counter()
        for mistake in flagged:
            check_reason(*mistake, reason := explain(*mistake))
            found[reason.why.value] += 1
        print(
            f"{name}: {1 - found[Why.TRIALS] / len(flagged):.1%} of {len(flagged)} flagged plays",
            f"have a reason; a game takes {mean(seconds):.2f} s, and {max(seconds):.2f} s at most",
        )
        print(dict(found.most_common()))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["measure", "reasons"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--games", type=int)
    parser.add_argument("--players", nargs="+", choices=PLAYERS)
    arguments = parser.parse_args()
    globals()[arguments.what](arguments)
