"""A puzzle at the table: the solver plays the other hands, and nothing is at stake."""

import logging
from collections.abc import Mapping
from functools import cached_property

from django.urls import reverse
from django.utils.translation import gettext as _

from games.bots.bot import Level
from games.bots.endgames.limits import TooHardError
from games.engine.scoring import settle
from games.engine.state import State
from games.engine.view import View
from games.models import GameKind
from games.tables.kinds import NextStep
from games.tables.leaving import ResumableTerms
from games.tables.seeds import ServerSeed
from games.workers import Answer, WorkerError, endgames

from . import collection, notation, progress
from .typed import own_address

logger = logging.getLogger(__name__)
SECONDS_TO_MOVE = 20  # so that on a busy machine too, it is the limit of nodes that decides


class PuzzleTerms(ResumableTerms, kind=GameKind.PUZZLE):
    has_aids = False
    is_listed = False
    allows_fallback = False
    least_pause = 0.8
    extras = "puzzles/at_table.html"

    @cached_property
    def puzzle(self) -> collection.Puzzle | None:
        """None for a player's own."""
        return collection.by_hands().get(self.game.subject)

    def title(self) -> str:
        if self.puzzle is None:
            return _("Your own endgame")
        return _("Endgame %(number)s") % {"number": self.puzzle.number}

    def task(self) -> str:
        task = _("Your side must go out first.")
        return f"{self.puzzle.chapter.title} {self.puzzle.stars} · {task}" if self.puzzle else task

    def links(self) -> Mapping[str, str]:
        return {"source": self.invitation()}

    def invitation(self) -> str:
        if self.puzzle is None:
            return own_address(notation.read(self.game.subject).position)
        return self.puzzle.get_absolute_url()

    async def ask_bot(self, view: View, level: Level, seed: bytes) -> Answer:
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

    def settle(self, state: State) -> None:
        settlement, user_id = settle(state), self.game.seats.get(index=0).user_id
        if settlement and settlement.scores[0] > 0 and user_id:
            progress.note_solved(user_id, self.game.subject)

    def next_step(self, seed: ServerSeed) -> NextStep:
        """With a label it is a link. Without, it sits the player down to the next puzzle."""
        following = self.puzzle and collection.numbered(self.puzzle.number + 1)
        if self.puzzle is None:
            return NextStep("puzzles/next.html", self.invitation(), label=_("Change the hands"))
        if following is None:
            return NextStep("puzzles/next.html", reverse("puzzles"), label=_("All the endgames"))
        if following.chapter is not self.puzzle.chapter:  # its page has the chapter's lesson
            url = following.get_absolute_url()
            return NextStep("puzzles/next.html", url, label=_("Next chapter"))
        return NextStep("puzzles/next.html", reverse("play_puzzle", args=[following.number]))
