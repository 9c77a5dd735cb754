"""Measure the coach: its chances, the costs and reasons that it gives, its blame and its speed.

`costs` keeps its games in --folder, so a stopped run goes on. Use a new folder for new weights.
"""

import argparse
import time
from collections import Counter
from itertools import chain
from pathlib import Path
from random import Random

import numpy as np
from tqdm import trange

from games.bots.bot import WEIGHTS
from games.bots.fast.beliefs import FAIR, UNIFORMS, determinize
from games.bots.fast.moves import moves_of
from games.bots.judging.chances import calibrated
from games.bots.judging.hindsight import look_back
from games.bots.judging.lines import line_after
from games.bots.judging.reasons import Reason
from games.bots.judging.rewinding import each_turn, position_of
from games.bots.judging.verdicts import review
from games.bots.levels import load_master, warm_up
from games.bots.positions import row_of
from games.bots.search import exact_wins
from games.engine.fields import Fields
from games.engine.judging import parse_play
from games.engine.records import replay_record, write_record
from games.engine.rules import Rules
from games.training.fitting import CALIBRATED, estimates, mistakes, policy_game, seated_game
from tests.benchmarks.rating import interval, kept, player
from tests.support.reads import check_in_chinese
from tests.support.reasons import check_reason

MASTER = load_master()
FAIR_DEALS = 400
UNFITTED = 1_000_000  # the first number of a game that no fit has seen
# Each kind of player, and whether it has wilds. RLCard's agent knows none.
SEATINGS = [
    ("novice", False),
    ("rlcard", False),
    ("regular", False),
    ("novice", True),
    ("rlcard", False),
    ("slips", True),
    ("regular", True),
]


def choices(rng):
    """Return the states of one of the policy's own games in which there was a choice of plays."""
    turns = each_turn(policy_game(MASTER, rng))
    return [state for state, _ in turns if len(state.legal_plays()) > 1]


def calibration(games, **_):
    for rules in CALIBRATED:
        print(*rules.house_rules or ["plain"], "deals")
        found = (estimates(WEIGHTS, rules, f"check {n}") for n in trange(games, disable=None))
        tenths = [[] for _ in range(10)]
        for position, estimate, won in chain.from_iterable(found):
            chance = calibrated(MASTER.network.calibration, position, estimate)
            tenths[int(10 * chance)].append((chance, won))
        for tenth in tenths:
            predicted, actual = np.mean(tenth, axis=0)
            print(f"predicted {predicted:.3f}, actual {actual:.3f}, of {len(tenth)} choices")


def flagged_endings(games):
    """Count the plays of each kind that were seen and flagged, in endgames solved for fair deals.

    A blunder loses some of them where another play wins all. A play that wins every one that any
    other play wins is as good as the best.
    """
    rng, sampler, seen, flagged = Random(2), np.random.default_rng(2), Counter(), Counter()
    for _ in trange(games, disable=None):
        for state in choices(rng)[-4:]:
            position = position_of(state)
            row, plays = row_of(position), position.legal_plays()
            deals = determinize(row, FAIR, sampler.random((FAIR_DEALS, UNIFORMS)))
            wins = exact_wins(deals, moves_of(plays))
            if wins is None or not wins.any():
                continue
            kinds = {
                "blunders": ~wins.all(1) & wins.all(1).any(),
                "best plays": (wins == wins.max(0)).all(1),
            }
            for kind, which in kinds.items():
                if which.any():
                    play = plays[rng.choice(np.flatnonzero(which).tolist())]
                    seen[kind] += 1
                    flagged[kind] += review(MASTER, position, play).is_mistake
    return seen, flagged


def blame(games, **_):
    seen, flagged = flagged_endings(games)
    for kind in seen:
        print(f"{kind}: {flagged[kind]} of {seen[kind]} flagged ({flagged[kind] / seen[kind]:.1%})")


def held_out_game(number):
    name, wild = SEATINGS[number % len(SEATINGS)]
    return seated_game(MASTER, player(name), UNFITTED + number, Rules(wild=wild))


def flagged_plays(number):
    end = held_out_game(number)
    flagged = [
        {
            "turn": len(state.turns),
            "advice": verdict.advice,
            "advised": verdict.advised_chance,
            "said": verdict.advised_chance - verdict.chance,
            "true": true_cost,
            "reason": verdict.reason.as_json(),
        }
        for state, _, verdict, true_cost in mistakes(MASTER, end)
    ]
    return {"record": write_record(end), "flagged": flagged}


def costs(games, folder):
    """Compare the cost said with the true one, and check every reason and every read."""
    groups, kinds, reads = {}, Counter(), []
    for number, game in enumerate(kept(folder / "flagged.jsonl", games, flagged_plays)):
        name, wild = SEATINGS[number % len(SEATINGS)]
        turns = list(each_turn(replay_record(Fields(game["record"]))))
        for one in game["flagged"]:
            state, made = turns[one["turn"]]
            advice, reason = (
                parse_play(one["advice"], state.wild),
                Reason.from_json(one["reason"], state.wild),
            )
            check_reason(position_of(state), made, advice, reason)
            if reason.read:
                reads.append((reason.read.tenths, check_in_chinese(state, made, advice, reason)))
            kinds[reason.why.value] += 1
            for group in ("all", name, "wild" if wild else "plain"):
                groups.setdefault(group, []).append((one["said"], one["true"], reason.is_specific))
    for group, rows in groups.items():
        said, true, specific = np.array(rows).T
        print(
            f"{group:8} {len(rows):5} flagged: said {100 * said.mean():.1f},",
            f"true {interval((100 * true).tolist())}; {specific.mean():.1%} with a specific reason",
        )
    print(dict(kinds.most_common()))
    for tenths in range(1, 10):
        if were_so := [was_so for said, was_so in reads if said == tenths]:
            print(f"reads of {tenths} in 10: {np.mean(were_so):.2f} of {len(were_so)} were so")


def speed(games, **_):
    """Time all that a replay asks of the coach's worker: the verdicts, the lines and the story."""
    warm_up()
    seconds, flagged, lines = [], 0, 0
    for number in trange(games, disable=None):
        end, started = held_out_game(number), time.process_time()
        for state, made in each_turn(end):
            if state.turn == 0 and (verdict := review(MASTER, position_of(state), made)).is_mistake:
                advice, flagged = parse_play(verdict.advice, state.wild), flagged + 1
                lines += line_after(MASTER, state, advice, made, verdict.reason.read) is not None
        look_back(MASTER, end, 0)
        seconds.append(time.process_time() - started)
    print(
        "mean {:.2f} s, p99 {:.2f} s, most {:.2f} s".format(
            np.mean(seconds), *np.percentile(seconds, [99, 100])
        )
    )
    print(f"{lines} of {flagged} mistakes have a line")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["calibration", "costs", "blame", "speed"])
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--folder", type=Path, default=Path("runs/coach"))
    options = parser.parse_args()
    globals()[options.what](options.games, folder=options.folder)
