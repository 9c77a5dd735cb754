"""Plugs the lessons into the site."""

from typing import Any

from django.http import HttpRequest

from accounts.guests import known_user
from ddzsite.common.slots import fill_slot
from games.models import GameKind
from games.tables.kinds import KINDS

from .course import LESSONS
from .kind import LESSON
from .progress import progress_of


def lobby_context(request: HttpRequest) -> dict[str, Any]:
    return {"done": len(progress_of(known_user(request)).done), "count": len(LESSONS)}


KINDS[GameKind.LESSON] = LESSON
fill_slot("lobby_newcomer", "lessons/for_newcomer.html", lobby_context)
fill_slot("lobby_improve", "lessons/in_lobby.html", order=9)
fill_slot("help_introduction", "lessons/help.html")
