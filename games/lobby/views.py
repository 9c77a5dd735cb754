from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from accounts.guests import ensure_user, known_user
from ddzsite.common import is_htmx
from ddzsite.common.forms import changed, posted
from games.models import BASES, BiddingMode, Game, GameKind, Player
from games.scores import ledger, statistics
from games.scores.kind import start_scored
from games.tables.capacity import NEW_GAMES, capacity
from games.tables.display.people import CAST
from games.tables.forms import SeedForm
from games.tables.seeds import ServerSeed
from games.tables.starting import SpentShuffleError


@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    user = known_user(request)
    player = Player.of(user)
    under_way = Game.objects.under_way_for(user)
    context = {
        "player": player,
        "tiers": [
            {"record": figures, "base": BASES[figures.tier], "cast": CAST[figures.tier]}
            for figures in statistics.by_tier(player)
        ],
        "modes": BiddingMode.choices,
        "showpiece": ("R", "B", "2s", "Ah", "Kc"),
        "game": ledger.staked_game(user),
        "unfinished": under_way.filter(kind__in=[GameKind.PRACTICE, GameKind.UNSCORED]).first(),
        "seed": ServerSeed.new().sealed,
    }
    return render(request, "lobby/lobby.html", context)


@require_POST
def save_choices(request: HttpRequest) -> HttpResponse:
    choices = changed(ChoicesForm, request)
    Player.remember(ensure_user(request), **choices)
    return HttpResponse(status=204)


@require_POST
def play(request: HttpRequest) -> HttpResponse:
    choices = posted(ChoicesForm, request)
    response = _start(request, choices)
    Player.remember(ensure_user(request), **choices)
    return response


@require_POST
def play_again(request: HttpRequest, slug: str) -> HttpResponse:
    """Another game like that one. The lobby's choices may be newer, and are left alone."""
    last = get_object_or_404(Game, slug=slug)
    return _start(request, {"tier": last.tier, "mode": last.mode, **last.house_rules})


def _start(request: HttpRequest, choices: dict[str, Any]) -> HttpResponse:
    """Lead to a new scored game, or with a notice to the one that is already under way."""
    seeds = posted(SeedForm, request)
    if not (capacity.is_full and (game := ledger.staked_game(known_user(request)))):
        capacity.require_room()
        user = ensure_user(request)
        NEW_GAMES.spend(user.pk)
        try:
            game = start_scored(user, ServerSeed(seeds["ticket"]), seeds["seed"], **choices)
        except SpentShuffleError:
            if not is_htmx(request):
                raise
            return _offer_new_shuffle()
    if game.client_seeds != [seeds["seed"]]:
        messages.info(request, _("You already had a game under way. This is it, not a new one."))
    return redirect(game)


def _offer_new_shuffle() -> HttpResponse:
    """Have the page ask again: for a fair deal, it must see a commitment before it draws a seed."""
    sealed = ServerSeed.new().sealed
    return trigger_client_event(HttpResponse(status=204), "shuffle:spent", sealed._asdict())


@require_POST
def reset(request: HttpRequest) -> HttpResponse:
    if user := known_user(request):
        ledger.reset(user)
    messages.success(request, _("Your score is back to 1000, and your record is cleared."))
    return redirect("lobby")


class ChoicesForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Player
        fields = ["tier", "mode", "doubling", "clumped"]
