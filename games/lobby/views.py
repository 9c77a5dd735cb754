from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.guests import ensure_user, known_user
from ddzsite.common.forms import changed, posted
from games.engine.rules import ALL_HOUSE_RULES
from games.models import BASES, BiddingMode, Game, GameKind, Player
from games.scores import ledger, statistics
from games.scores.kind import start_if_allowed
from games.tables.capacity import capacity
from games.tables.forms import SeedForm
from games.tables.kinds import is_newcomer
from games.tables.occupants import CAST
from games.tables.seeds import ServerSeed
from games.tables.starting import ALREADY_UNDER_WAY


@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    user = known_user(request)
    player = Player.of(user)
    under_way = Game.objects.under_way_for(user)
    context = {
        "player": player,
        "is_newcomer": is_newcomer(user),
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
    """Lead to a new scored game, or with a notice to the one that is already under way."""
    choices = posted(ChoicesForm, request)
    seeds = posted(SeedForm, request)
    if known_user(request) is None:
        capacity.refuse_if_full()  # before a guest is made for nothing
    user = ensure_user(request)
    game = start_if_allowed(user, ServerSeed(seeds["ticket"]), seeds["seed"], **choices).game
    if game.client_seeds != [seeds["seed"]]:
        messages.info(request, ALREADY_UNDER_WAY)
    Player.remember(user, **choices)
    return redirect(game)


@require_POST
def reset(request: HttpRequest) -> HttpResponse:
    if user := known_user(request):
        ledger.reset(user)
    messages.success(request, _("Your score is back to 1000, and your record is cleared."))
    return redirect("lobby")


class ChoicesForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Player
        fields = ["tier", "mode", *ALL_HOUSE_RULES]
