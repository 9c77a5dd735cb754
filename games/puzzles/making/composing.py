"""Finds one puzzle: deals at random, and changes a card at a time until the idea shows."""

from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from math import inf
from random import Random
from typing import NamedTuple

from games.bots.endgames.limits import Limit, TooHardError
from games.bots.endgames.solver import Solver
from games.bots.planner import bombs_in
from games.engine.cards import DECK_RANKS, JOKERS, RANKS, ranks_of, without
from games.engine.endgame import OpenPosition

from ..instinct import is_obvious_lead
from .study import Study, study_of

MOST_CHANGES, MOST_WORK = 120, Limit(400_000, inf)  # on one deal, before another is tried


class Recipe(NamedTuple):
    chapter: str
    puzzles: int
    cards: range  # in the player's hand
    shows_idea: Callable[[Study], bool] = bool
    landlords: tuple[int, ...] = ()  # with three hands: the seats that the landlord may have
    traps: int = 1  # turns of the main line at which instinct loses
    least_difficulty: float = 1
    has_bomb: bool = False


def compose(recipe: Recipe, cards: int, rng: Random) -> Study:
    while True:
        position = candidate = _deal(recipe, cards, rng)
        best, solver = 0.0, Solver(MOST_WORK)  # candidates share its transposition table
        with suppress(TooHardError):
            for _ in range(MOST_CHANGES):
                promise, study = _promise(candidate, recipe, solver)
                if study:
                    return study
                if promise >= best:
                    best, position = promise, candidate
                candidate = _with_a_card_changed(position, rng)


def _promise(position: OpenPosition, recipe: Recipe, solver: Solver) -> tuple[float, Study | None]:
    """Return a score for how near the hands are to a puzzle, and their study if they are one."""
    if recipe.has_bomb and not bombs_in(position.hands[0]):
        return -1, None
    if not solver.wins(position, 0):
        return 0, None
    winning = (play for play in position.legal_plays() if solver.wins(position.after(play), 0))
    key, *others = islice(winning, 2)
    if others or is_obvious_lead(position, key):
        return 0, None
    study = study_of(position)
    met = [
        recipe.shows_idea(study),
        min(study.traps / recipe.traps, 1),
        min(study.difficulty / recipe.least_difficulty, 1),
    ]
    return sum(met), study if min(met) == 1 else None


def _deal(recipe: Recipe, cards: int, rng: Random) -> OpenPosition:
    """Deal hands from only some ranks, so that they have pairs and trios, as real endings do."""
    if recipe.landlords:
        sizes = [cards, *(rng.randint(max(cards // 2, 2), min(cards, 6)) for _ in range(2))]
    else:
        sizes = [cards, rng.randint(max(cards - 2, 4), max(cards, 5))]
    ranks = rng.sample(RANKS, min(sum(sizes) // 2 + 2, len(RANKS)))
    bomb = rng.choice([JOKERS, *(4 * rank for rank in rng.sample(RANKS[:13], 3))]) * recipe.has_bomb
    stock = [rank for rank in without(DECK_RANKS, bomb) if rank in ranks]
    drawn = bomb + "".join(rng.sample(stock, sum(sizes) - len(bomb)))
    hands = [drawn[sum(sizes[:seat]) :][:size] for seat, size in enumerate(sizes)]
    return OpenPosition(tuple(map(ranks_of, hands)), rng.choice(recipe.landlords or (0,)))


def _with_a_card_changed(position: OpenPosition, rng: Random) -> OpenPosition:
    hands, seat = list(position.hands), rng.randrange(len(position.hands))
    spare = without(DECK_RANKS, "".join(hands))
    card = rng.choice(spare + 2 * "".join(rank for rank in spare if rank in hands[seat]))
    hands[seat] = ranks_of(without(hands[seat], rng.choice(hands[seat])) + card)
    return position._replace(hands=tuple(hands))
