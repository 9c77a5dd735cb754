"""Seats a player at a lesson, and says how far they have come."""

from typing import NamedTuple

from django.db import transaction

from accounts.models import User
from games.models import BASES, Game, GameKind, Outcome, Pace, Player, Seat, Tier
from games.tables.capacity import allow_new_game
from games.tables.starting import start

from .course import LESSONS
from .models import LessonGame
from .scripts import Lesson

SCRIPT = "script"  # a seat's `bot`


class Progress(NamedTuple):
    done: list[Lesson]
    next: Lesson | None  # the first that is not done


def progress_of(user: User | None) -> Progress:
    finished = LessonGame.objects.exclude(game__outcome=Outcome.UNDER_WAY)
    names = set(
        finished.filter(game__seats__user=user).values_list("name", flat=True) if user else ()
    )
    return Progress(
        done=[lesson for lesson in LESSONS if lesson.name in names],
        next=next((lesson for lesson in LESSONS if lesson.name not in names), None),
    )


@transaction.atomic
def sit_down(user: User, lesson: Lesson) -> Game:
    """Return the user's game of this lesson that is under way, starting one if there is none."""
    Player.locked(user.pk)
    if game := Game.objects.under_way_for(user).filter(lesson__name=lesson.name).first():
        return game
    allow_new_game(user.pk)
    tier = Tier.NOVICE
    game = Game(
        kind=GameKind.LESSON, tier=tier, base=BASES[tier], mode=lesson.mode, pace=Pace.QUICK
    )
    seats = [Seat(index=0, user=user), Seat(index=1, bot=SCRIPT), Seat(index=2, bot=SCRIPT)]
    LessonGame.objects.create(game=start(game, seats, lesson.deal), name=lesson.name)
    return game
