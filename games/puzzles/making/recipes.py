"""Says what each chapter asks of its puzzles, and fills it."""

from bisect import bisect
from collections.abc import Iterator
from itertools import count
from random import Random

from games.engine.cards import ranks_of
from games.engine.endgame import OpenPosition

from .. import notation
from ..instinct import first_hint
from . import criteria
from .composing import Recipe, compose
from .study import Study

GRADES = (9, 12, 15, 18)  # the difficulties at which a puzzle gets its second to fifth star
RECIPES = (
    Recipe("first", 50, range(4, 6), criteria.can_be_answered),
    Recipe("lead", 75, range(6, 10), criteria.keeps_the_lead),
    Recipe("split", 80, range(5, 10), criteria.splits_a_group, traps=2),
    Recipe("sacrifice", 80, range(5, 10), criteria.is_sacrifice),
    Recipe("bomb", 60, range(8, 11), criteria.times_a_bomb, has_bomb=True),
    Recipe("partner", 80, range(4, 8), criteria.feeds_the_partner, landlords=(1, 2)),
    Recipe("landlord", 45, range(5, 9), landlords=(0,)),
    Recipe("expert", 35, range(10, 12), traps=3, least_difficulty=GRADES[-1]),
)


def candidate(recipe: Recipe, seed: int, number: int) -> Study:
    cards = recipe.cards[number % len(recipe.cards)]
    return compose(recipe, cards, Random(f"{seed} {recipe.chapter} {number}"))


def lines_of(recipe: Recipe, seed: int, puzzles: int) -> Iterator[str]:
    """Compose a chapter's puzzles, and yield them as lines of the collection, the easiest first."""
    found, numbers = dict[object, Study](), count()
    while len(found) < puzzles:
        study = candidate(recipe, seed, next(numbers))
        # The first chapter may be found by a good player's eye. No other may.
        if recipe is RECIPES[0] or first_hint(study.position) is not study.key:
            found.setdefault(_pattern(study.position), study)
    for study in sorted(found.values(), key=_as_felt):
        stars = 1 + bisect(GRADES, _as_felt(study))
        yield f"{recipe.chapter:<10}{stars}  {notation.write(study.position)}"


def _as_felt(study: Study) -> float:
    """Return the difficulty, less if nobody can answer the lead, as people try those first."""
    return study.difficulty + (0.5 if criteria.can_be_answered(study) else -1.5)


def _pattern(position: OpenPosition) -> object:
    """Return a key that is equal for two puzzles that differ only in the names of their ranks."""
    ranks = dict.fromkeys(ranks_of("".join(position.hands)))
    return position.landlord, *(tuple(map(hand.count, ranks)) for hand in position.hands)
