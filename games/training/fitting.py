"""Fit what depends on the weights: the coach's chances and gaps, and the rating's pins."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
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
from games.bots.judging.chances import ChanceEstimator, adjust_odds, narrowed, role_of
from games.bots.judging.hindsight import points_by_turn
from games.bots.judging.results import Verdict
from games.bots.judging.rewinding import each_turn, position_of
from games.bots.judging.scale import PINS, Scale, game_points
from games.bots.judging.verdicts import LEAST_COST, mistakes_in
from games.bots.levels import bot_version, load_bot, load_master
from games.bots.master import Master
from games.bots.weights import Calibration, Weights
from games.engine.bidding import Mode
from games.engine.dealing import Shuffle
from games.engine.judging import parse_play
from games.engine.moves import Choice
from games.engine.plays import Play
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
GAP_EXPONENTS = np.arange(30, 101) / 100  # a gap is never widened
GAP_GAMES = 0.4  # for each game of the other fits, since `master` has to play each mistake out
GAP_RULES = PLAIN, PLAIN, PLAIN, Rules(wild=True)
SLIPS = 0.15  # how often `slipping` plays at random


class FittingError(Exception):
    """The weights' games leave nothing to fit."""


class Estimate(NamedTuple):
    position: PlayPosition
    chance: float  # uncalibrated
    won: bool


class Mistake(NamedTuple):
    """Holds a flagged play, and what it cost when `master` played on from the true deal."""

    state: State
    made: Play
    verdict: Verdict
    true_cost: int  # 1 if only the advice won, -1 if only the play made did, and otherwise 0


def fit(trained: Path, games: int, cores: int = 1) -> tuple[Path, Path]:
    """Write calibrated weights and their pins beside the trained ones, and return both paths."""
    weights_path, pins_path = trained.with_name("weights.npz"), trained.with_name(PINS.name)
    work = [(trained, rules, f"fit {n}") for rules in CALIBRATED for n in range(games)]
    found = chain.from_iterable(_run_all(estimates, work, cores))
    weights, calibration = Weights.read(trained), best_calibration(found)
    replace(weights, calibration=calibration).write(weights_path)
    numbered = [(weights_path, number) for number in range(round(GAP_GAMES * games))]
    gaps = list(chain.from_iterable(_run_all(_gaps, numbered, cores)))
    calibration = calibration._replace(gap_exponent=best_gap_exponent(gaps))
    replace(weights, calibration=calibration).write(weights_path)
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
            chance = float(estimator.trial([play], DETERMINIZATIONS).chances[play].mean())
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


def _gaps(weights: Path, number: int) -> list[tuple[float, float, int]]:
    """Return the advice's chance, the play's, and the true cost, for a game's flagged plays."""
    master = load_master(weights)
    players: list[Player] = [load_bot(one, weights).choose for one in (Level.NOVICE, Level.REGULAR)]
    players.append(partial(slipping, master))
    player = players[number % 3]
    end = seated_game(master, player, number, GAP_RULES[number // 6 % len(GAP_RULES)])
    return [
        (verdict.advised_chance, verdict.chance, true_cost)
        for _state, _made, verdict, true_cost in mistakes(master, end)
    ]


def mistakes(master: Master, end: State) -> list[Mistake]:
    """Return seat 0's flagged plays in a game, each with its true cost."""
    found = []
    for state, made, verdict in mistakes_in(master, end, 0):
        advice = parse_play(verdict.advice, state.wild)
        cost = _master_wins(master, state, advice) - _master_wins(master, state, made)
        found.append(Mistake(state, made, verdict, cost))
    return found


def _master_wins(master: Master, state: State, play: Choice) -> bool:
    """Return whether the seat to move wins after this play, with `master` then in every seat."""
    mover, rng = state.turn, Random(len(state.turns))
    while (seat := state.turn) is not None:
        state = state.apply(seat, as_move(play, View.of(state, seat), rng))
        if state.turn is not None:
            play = master.choose(position_of(state), rng)
    return (state.turns[-1].seat == state.landlord) == (mover == state.landlord)


def best_gap_exponent(gaps: Sequence[tuple[float, float, int]]) -> float:
    """Return the exponent at which the plays that stay flagged cost, on average, what is said.

    Each of `gaps` is the advice's chance and the play's, with an exponent of 1, and the true cost.
    """

    def bias(exponent: float) -> float:
        calibration, errors = Calibration(gap_exponent=exponent), []
        for advised, chance, true_cost in gaps:
            said = advised - narrowed(calibration, chance, advised)
            # A play that was flagged for less gave up a sure win or a double, and stays flagged.
            if 100 * said >= LEAST_COST or round(100 * (advised - chance)) < LEAST_COST:
                errors.append(said - true_cost)
        return abs(mean(errors)) if errors else 1

    return float(min(GAP_EXPONENTS.tolist(), key=lambda one: (bias(one), abs(one - 1))))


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
    if not work:
        return []
    with ProcessPoolExecutor(cores, get_context("spawn")) as pool:
        results = pool.map(task, *zip(*work, strict=True), chunksize=10)
        return list(tqdm(results, "fitting", len(work), disable=None))


def policy_game(master: Master, rng: Random, house: Rules = PLAIN) -> State:
    """Return a finished game in either mode, with the policy in every seat and no search."""
    rules = (replace(house, mode=rng.choice(list(Mode))) for _ in range(MOST_DEALS))
    return _finished_game(master, partial(master.choose, effort=0), rules, rng)


def slipping(master: Master, position: Position, rng: Random) -> Choice:
    """Return the policy's choice, or now and then any legal play."""
    if isinstance(position, PlayPosition) and rng.random() < SLIPS:
        return rng.choice(position.legal_plays())
    return master.choose(position, rng, effort=0)


def seated_game(master: Master, player: Player, number: int, house: Rules = PLAIN) -> State:
    """Return game `number` with a player's card play in seat 0, and the networks' in all else.

    So every player has the same cards and the same role in the game of one number.
    """
    rules = [replace(house, mode=list(Mode)[number % 2])] * MOST_DEALS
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
