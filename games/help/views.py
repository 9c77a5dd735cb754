"""Serves the help page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from accounts.guests import known_user
from games.models import Game
from games.tables.kinds import KINDS

from .examples import examples


@never_cache
def help_page(request: HttpRequest) -> HttpResponse:
    """It offers the way back to the table that it was opened from, or else to the latest."""
    under_way = list(Game.objects.under_way_for(known_user(request)).filter(kind__in=KINDS))
    under_way.sort(key=lambda game: game.slug != request.GET.get("game"))
    game = next(iter(under_way), None)
    context = {"table_url": game and game.get_absolute_url(), "examples": examples()}
    return render(request, "help/help.html", context)
