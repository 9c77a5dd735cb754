"""The chapters, and each puzzle's own page."""

from itertools import groupby

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.guests import ensure_user, known_user
from ddzsite.common.links import link_to
from games.engine.endgame import Endgame
from games.tables.capacity import NEW_GAMES, capacity

from .. import collection, notation, playing, progress
from ..wording import named_hands


@never_cache
def chapters(request: HttpRequest) -> HttpResponse:
    user = known_user(request)
    solved, listed = progress.solved_by(user), []
    for chapter, puzzles in groupby(collection.by_hands().values(), lambda one: one.chapter):
        tiles = [(one, solved.get(one.hands)) for one in puzzles]
        listed.append((chapter, tiles, sum(one.hands in solved for one, _how in tiles)))
    context = {
        "chapters": listed,
        "next": progress.next_puzzle(user),
        "tally": progress.tally(user),
    }
    return render(request, "puzzles/chapters.html", context)


@never_cache
def puzzle(request: HttpRequest, number: int) -> HttpResponse:
    """Its link. Only a POST makes a guest, so this shows the hands, and a button to sit down."""
    found = _numbered(number)
    context = {
        "puzzle": found,
        "hands": named_hands(notation.read(found.hands)),
        "solved": progress.solved_by(known_user(request)).get(found.hands),
        "link": link_to(request, request.path),
    }
    return render(request, "puzzles/puzzle.html", context)


@require_POST
def play(request: HttpRequest, number: int) -> HttpResponse:
    return to_the_table(request, notation.read(_numbered(number).hands))


def to_the_table(request: HttpRequest, endgame: Endgame) -> HttpResponse:
    capacity.require_room()
    user = ensure_user(request)
    NEW_GAMES.spend(user.pk)
    return redirect(playing.sit_down(user, endgame))


def _numbered(number: int) -> collection.Puzzle:
    if found := collection.numbered(number):
        return found
    raise Http404
