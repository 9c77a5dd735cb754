"""Measure the rating against real results.

Each player takes one seat of the same deals, with the network in the other two. The games and
their figures are kept in FOLDER, so each is worked out once. Use a new folder for new weights.
"""

import argparse
import json
import time
from functools import partial
from pathlib import Path
from statistics import mean, stdev

from tqdm import tqdm

from games.bots.bot import Level
from games.bots.judging.hindsight import points_by_turn
from games.bots.judging.scale import game_points
from games.bots.levels import load_bot, load_master
from games.engine.records import write_record
from games.engine.scoring import settle
from games.training.entrants import RLCard
from games.training.fitting import seated_game, slipping

PLAYERS = ["master", "regular", "novice", "slips", "rlcard"]


def network(position, rng):
    return load_master().choose(position, rng, effort=0)


def player(name):
    if name in list(Level):
        return load_bot(Level(name)).choose
    if name == "slips":
        return partial(slipping, load_master())
    return RLCard().choose if name == "rlcard" else network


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


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--games", type=int)
    parser.add_argument("--players", nargs="+", choices=PLAYERS)
    measure(parser.parse_args())
