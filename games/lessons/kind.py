"""Defines a lesson's table, where all follow the script and a wrong try is answered with why."""

from collections.abc import Mapping

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.bots.bot import Level
from games.engine.errors import IllegalMoveError, Reason
from games.engine.moves import Bid, Choice, Move
from games.engine.plays import PASS, Play
from games.engine.state import State
from games.engine.view import View
from games.models import Game
from games.tables.display.names import short_name, spaced
from games.tables.display.wording import kind_name, refusal
from games.tables.kinds import Bots, Kind, NextStep, Screen, Unlisted
from games.tables.seeds import ServerSeed
from games.workers import Answer

from .course import BY_NAME, LESSONS, number_of
from .scripts import Lesson, Step

# The table's own refusals, at a beginner's length.
_BROKEN_RULES = {
    Reason.TOO_LOW: gettext_lazy(
        "Not high enough. Yours must be higher than the play on the table: equal won't do."
    ),
    Reason.WRONG_KIND: gettext_lazy(
        "That is another kind of play. The one on the table is “%(kind)s”, and yours must match."
    ),
    Reason.NO_SUCH_PLAY: gettext_lazy(
        "Those cards don't go together. Tap Plays to see which do, or Hint to have them picked."
    ),
}


def _lesson(game: Game) -> Lesson:
    return BY_NAME[game.lesson.name]


def _now(game: Game, so_far: State | View) -> tuple[Step, Choice]:
    """Return the step that is on show, and the move that comes next."""
    return _lesson(game).line[len(so_far.auction.bids) + len(so_far.turns)]


class LessonTeacher:
    def instruction(self, game: Game, state: State) -> str:
        if state.turn is None:
            return str(_lesson(game).summary)
        return str(_now(game, state)[0].instruction)

    def expected(self, game: Game, state: State) -> Choice:
        return _now(game, state)[1]

    def objection(self, game: Game, state: State, move: Move) -> str:
        step, expected = _now(game, state)
        try:
            after = state.apply(0, move)
        except IllegalMoveError as error:
            if state.to_beat and error.reason is Reason.WRONG_KIND:
                return str(_BROKEN_RULES[error.reason]) % {"kind": kind_name(state.to_beat)}
            return str(_BROKEN_RULES.get(error.reason) or refusal(error))
        made = move if isinstance(move, Bid) else after.turns[-1].play
        if made == expected:
            return ""
        if made is PASS:
            return _("Passing is allowed, but it lets the others go on. You can beat this one.")
        if step.why or not isinstance(expected, Play):
            return str(step.why)
        told = _("That is allowed, but this step is for practising another play: %(play)s.")
        return spaced(told % {"play": short_name(expected)})


class ScriptedBots(Bots):
    async def choose(self, game: Game, view: View, level: Level, seed: bytes) -> Answer:
        return Answer(_now(game, view)[1])


class LessonScreen(Screen):
    has_aids = False
    extras = "lessons/at_table.html"

    def title(self, game: Game) -> str:
        place = {"number": number_of(_lesson(game)), "count": len(LESSONS)}
        return _("Lesson %(number)s/%(count)s") % place

    def extras_context(self, game: Game) -> Mapping[str, object]:
        """Return, for the last lesson, the commitment of the first real game."""
        return {"seed": ServerSeed.new().sealed} if _lesson(game) is LESSONS[-1] else {}

    def next_step(self, game: Game) -> NextStep:
        """Offer the next lesson or, with no address, a real game."""
        if following := LESSONS[number_of(_lesson(game)) :]:
            url = reverse("play_lesson", args=[following[0].name])
            return NextStep("lessons/next.html", url, label=str(following[0].title))
        return NextStep("lessons/next.html")


class LessonAccess(Unlisted):
    def invitation(self, game: Game) -> str:
        return reverse("lessons")


LESSON = Kind(
    screen=LessonScreen(),
    bots=ScriptedBots(),
    access=LessonAccess(),
    teacher=LessonTeacher(),
    related=("lesson",),
)
