"""Fit what depends on the weights: the coach's calibration, and the pins of the rating's scale."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import chain
from multiprocessing import get_context
from pathlib import Path
from random import Random
from statistics import mean
from typing import Any, NamedTuple, TypeVar

import numpy as np
from tqdm import tqdm

from games.bots.bot import Level, as_move
from games.bots.judging.chances import DEPTH, ChanceEstimator, adjust_odds, role_of
from games.bots.judging.hindsight import points_by_turn
from games.bots.judging.rewinding import each_turn, position_of
from games.bots.judging.scale import PINS, Scale, game_points
from games.bots.levels import bot_version, load_bot, load_master
from games.bots.master import Master
from games.bots.weights import Calibration, Weights
from games.engine.bidding import Mode
from games.engine.dealing import Shuffle
from games.engine.moves import Choice
from games.engine.position import PlayPosition, Position
from games.engine.rules import PLAIN, Rules
from games.engine.scoring import settle
from games.engine.state import Phase, State
from games.engine.view import View

Player = Callable[[Position, Random], Choice]
Result = TypeVar("Result")

CALIBRATED = PLAIN, Rules(clumped=True), Rules(wild=True)
DETERMINIZATIONS = 32  # for each estimate
ESTIMATED_SHARE = 1 / 3  # of a game's choices, since its estimates are much alike
SHARPNESSES, FACTORS = np.arange(60, 121) / 100, np.arange(30, 200) / 100  # the grid searched
MOST_DEALS = 100  # for one game


class FittingError(Exception):
    """The weights' games leave nothing to fit."""


class Estimate(NamedTuple):
    position: PlayPosition
    chance: float  # uncalibrated
    won: bool


def fit(trained: Path, games: int, cores: int = 1) -> tuple[Path, Path]:
    """Write calibrated weights and their pins beside the trained ones, and return both paths."""
    weights_path, pins_path = trained.with_name("weights.npz"), trained.with_name(PINS.name)
    work = [(trained, rules, f"fit {n}") for rules in CALIBRATED for n in range(games)]
    found = chain.from_iterable(_run_all(estimates, work, cores))
    replace(Weights.read(trained), calibration=best_calibration(found)).write(weights_path)
    pins_path.write_text(json.dumps(pinned_scale(weights_path, games, cores)._asdict()) + "\n")
    return weights_path, pins_path


def estimates(weights: Path, rules: Rules, seed: str) -> list[Estimate]:
    """Return the coach's estimates for some choices in a game of the policy's, with the result."""
    master, rng, found = load_master(weights), Random(seed), []
    end = policy_game(master, rng, rules)
    settlement = settle(end)
    assert settlement
    for state, play in each_turn(end):
        if len(state.legal_plays()) > 1 and rng.random() < ESTIMATED_SHARE:
            position = position_of(state)
            estimator = ChanceEstimator(master.network, position)
            chance = estimator.estimates([play], DETERMINIZATIONS, DEPTH)[play]
            found.append(Estimate(position, chance, settlement.scores[position.seat] > 0))
    return found


def best_calibration(found: Iterable[Estimate]) -> Calibration:
    """Return the calibration of least squared error that makes each role's mean chance true."""
    by_role = defaultdict(list)
    for position, chance, won in found:
        by_role[role_of(position)].append((chance, won))
    columns = {role: np.array(rows).T for role, rows in by_role.items()}
    fits = []
    for sharpness in SHARPNESSES.tolist():
        factors, error = {}, 0.0
        for role, (chances, wins) in columns.items():
            adjusted = adjust_odds(chances, sharpness, FACTORS[:, None])
            nearest = np.abs(adjusted.mean(1) - wins.mean()).argmin()
            factors[role] = float(FACTORS[nearest])
            error += ((adjusted[nearest] - wins) ** 2).sum()
        fits.append((error, Calibration(**factors, sharpness=sharpness)))
    return min(fits)[1]


def pinned_scale(weights: Path, games: int, cores: int) -> Scale:
    """Return the scale on which each level's mean game, with these weights, rates at its mark."""
    points: dict[tuple[Level, bool], list[float]] = defaultdict(list)
    work = [(weights, level, number) for level in Level for number in range(games)]
    for level, as_landlord, by_turn in _run_all(_rated_game, work, cores):
        if by_turn:  # a game without a choice is left out, as it is from a player's rating
            points[level, as_landlord].append(game_points(by_turn))
    if len(points) < 2 * len(Level):
        raise FittingError("too few games: each level must play both roles")
    means = {key: round(mean(values), 2) for key, values in points.items()}
    scale = Scale(
        bots=[bot_version(level, weights) for level in Level],
        landlord=(means[Level.NOVICE, True], means[Level.MASTER, True]),
        peasant=(means[Level.NOVICE, False], means[Level.MASTER, False]),
        regular=0,
    )
    forms = [
        scale.form(one, as_landlord=as_landlord)
        for as_landlord in (True, False)
        for one in points[Level.REGULAR, as_landlord]
    ]
    return scale._replace(regular=round(mean(forms), 3))


def _rated_game(weights: Path, level: Level, number: int) -> tuple[Level, bool, list[float]]:
    """Return the level, whether it was the landlord, and the points of each of its choices."""
    judge = load_master(weights)
    end = seated_game(judge, load_bot(level, weights).choose, number)
    return level, end.landlord == 0, list(points_by_turn(judge, end, 0).values())


def _run_all(task: Callable[..., Result], work: list[Any], cores: int) -> list[Result]:
    """Return the task's result for each tuple of arguments, working on so many cores."""
    with ProcessPoolExecutor(cores, get_context("spawn")) as pool:
        results = pool.map(task, *zip(*work, strict=True), chunksize=10)
        return list(tqdm(results, "fitting", len(work), disable=None))


def policy_game(master: Master, rng: Random, house: Rules = PLAIN) -> State:
    """Return a finished game in either mode, with the policy in every seat and no search."""
    rules = (replace(house, mode=rng.choice(list(Mode))) for _ in range(MOST_DEALS))
    return _finished_game(master, partial(master.choose, effort=0), rules, rng)


def seated_game(master: Master, player: Player, number: int) -> State:
    """Return game `number` with a player's card play in seat 0, and the networks' in all else.

    So every player has the same cards and the same role in the game of one number.
    """
    rules = [Rules(list(Mode)[number % 2])] * MOST_DEALS
    return _finished_game(master, player, rules, Random(number))


def _finished_game(master: Master, player: Player, rules: Iterable[Rules], rng: Random) -> State:
    """Play a deal under each of `rules` in turn, and return the first that isn't passed out."""
    for each in rules:
        state = State.start(Shuffle(str(rng.random()), ()).deal(each), each)
        while (seat := state.turn) is not None:
            view = View.of(state, seat)
            if seat == 0 and state.phase is Phase.PLAYING:
                choice = player(view.position, rng)
            else:
                choice = master.choose(view.position, rng, effort=0)
            state = state.apply(seat, as_move(choice, view, Random(0)))
        if state.phase is Phase.FINISHED:
            return state
    raise FittingError(f"these weights passed out {MOST_DEALS} deals in a row")
