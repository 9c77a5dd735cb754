"""Defines a puzzle's table, where the solver plays the other hands and nothing is at stake."""

import logging
from collections.abc import Mapping

from django.urls import reverse
from django.utils.translation import gettext as _

from games.bots.bot import Level
from games.bots.endgames.limits import TooHardError
from games.engine.view import View
from games.models import Game
from games.tables.kinds import Bots, Kind, NextStep, Screen, Unlisted
from games.workers import Answer, WorkerError, endgames

from . import collection, notation, ratings

logger = logging.getLogger(__name__)
SECONDS_TO_MOVE = 20  # so that on a busy machine too, it is the limit of nodes that decides


def _puzzle(game: Game) -> collection.Puzzle | None:
    """Return the collection's puzzle that is being played, or None for a player's own."""
    return collection.by_hands().get(game.endgame)


def _puzzle_page(game: Game) -> str:
    if puzzle := _puzzle(game):
        return puzzle.get_absolute_url()
    return notation.own_address(notation.read(game.endgame).position)


class PuzzleScreen(Screen):
    has_aids = False
    extras = "puzzles/at_table.html"

    def title(self, game: Game) -> str:
        if (puzzle := _puzzle(game)) is None:
            return _("Your own endgame")
        return _("Endgame %(number)s") % {"number": puzzle.number}

    def extras_context(self, game: Game) -> Mapping[str, object]:
        task = _("Your side must go out first.")
        if puzzle := _puzzle(game):
            task = f"{puzzle.chapter.title} {ratings.of_puzzle(puzzle).stars} · {task}"
        return {"task": task, "source": _puzzle_page(game)}

    def next_step(self, game: Game) -> NextStep:
        """Offer a link with a label or, without one, a seat at the next puzzle."""
        if _puzzle(game) is None:
            return NextStep("puzzles/next.html", _puzzle_page(game), label=_("Change the hands"))
        return NextStep("puzzles/next.html", reverse("next_puzzle"))


class SolverBots(Bots):
    allows_fallback = False
    least_pause = 0.8

    async def choose(self, game: Game, view: View, level: Level, seed: bytes) -> Answer:
        position = view.open_position
        try:
            wins, line = await endgames.analyse(position, turns=1, seconds=SECONDS_TO_MOVE)
        except WorkerError as error:
            logger.error("the solver failed: %s", error)
            return Answer(position.legal_plays()[0], is_fallback=True)
        except TooHardError:
            wins, line = [], []
        # A player's own endgame may turn out too large for the best play, or even for a right one.
        return Answer(line[0]) if line else Answer((wins or position.legal_plays()[::-1])[0], 0)


class PuzzleAccess(Unlisted):
    def invitation(self, game: Game) -> str:
        return _puzzle_page(game)


PUZZLE = Kind(screen=PuzzleScreen(), bots=SolverBots(), access=PuzzleAccess())
