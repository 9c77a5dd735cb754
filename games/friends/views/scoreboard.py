"""Serves a match's scoreboard (战报), which is private until one of its players shares it."""

from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.guests import known_user
from ddzsite.common.links import link_to
from ddzsite.common.refusals import RefusalError
from games.models import Seat

from ..models import Match
from ..rooms import game_under_way, next_seed, room_of
from ..scoreboard import Scoreboard


def _own_games(request: HttpRequest, match: Match) -> set[int]:
    user = known_user(request)
    seats = Seat.objects.filter(game__match=match, user=user) if user else Seat.objects.none()
    return set(seats.values_list("game", flat=True))


def _has_played(request: HttpRequest, match: Match) -> bool:
    """Return whether the visitor held cards in the match, or has the place of someone who did."""
    user, seats = known_user(request), Seat.objects.filter(game__match=match)
    return bool(user) and seats.filter(Q(user=user) | Q(place__user=user)).exists()


@never_cache
def scoreboard(request: HttpRequest, slug: str) -> HttpResponse:
    match = get_object_or_404(Match, slug=slug)
    own_games, is_there = _own_games(request, match), room_of(known_user(request)) == match.room
    has_played = _has_played(request, match)
    if not (has_played or is_there or match.is_shared):
        raise Http404
    context = {
        "match": match,
        "board": Scoreboard(match),
        "own_games": own_games,
        "has_played": has_played,
        "link": link_to(request, match.get_absolute_url()),
    }
    if is_there:
        context["room"] = match.room
        if match.is_complete and not game_under_way(match.room):
            context["seed"] = next_seed(match.room).sealed
    return render(request, "friends/scoreboard.html", context)


@require_POST
def share(request: HttpRequest, slug: str) -> HttpResponse:
    match = get_object_or_404(Match, slug=slug)
    if not _has_played(request, match):
        raise RefusalError(_("Only those who played this game can do that."), 403)
    match.is_shared = request.POST.get("shared") == "yes"
    match.save(update_fields=["is_shared"])
    context = {"is_shared": match.is_shared, "link": link_to(request, match.get_absolute_url())}
    return render(request, "site/share.html", context | {"share_url": request.path})
