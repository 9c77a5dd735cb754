from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.guests import ensure_user, known_user
from games.display.people import CAST
from games.friends.membership import room_of
from games.models import BASES, BiddingMode
from games.scores import ledger, statistics
from games.tables.capacity import capacity
from games.tables.seeds import ServerSeed
from games.tables.starting import start_scored

from .forms import ChoicesForm, SeedForm, posted
from .limits import NEW_GAMES


@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    user = known_user(request)
    player = ledger.player_of(user)
    context = {
        "player": player,
        "tiers": [
            {"record": record, "base": BASES[record.tier], "cast": CAST[record.tier]}
            for record in statistics.by_tier(player)
        ],
        "modes": BiddingMode.choices,
        "showpiece": ("R", "B", "2s", "Ah", "Kc"),
        "game": ledger.staked_game(user),
        "room": room_of(user),
        "offer": ServerSeed.new(),
    }
    return render(request, "lobby/lobby.html", context)


@require_POST
def save_choices(request: HttpRequest) -> HttpResponse:
    choices, user = posted(ChoicesForm, request), ensure_user(request)
    with transaction.atomic():
        ledger.locked_player(user.pk).choose(**choices)
    return HttpResponse(status=204)


@require_POST
def play(request: HttpRequest) -> HttpResponse:
    choices, seeds = posted(ChoicesForm, request), posted(SeedForm, request)
    if capacity.is_full and (game := ledger.staked_game(known_user(request))):
        return redirect(game)
    capacity.require_room()
    user = ensure_user(request)
    NEW_GAMES.spend(user.pk)
    offer = ServerSeed(seeds["ticket"])
    return redirect(start_scored(user, choices["tier"], choices["mode"], offer, seeds["seed"]))


@require_POST
def reset(request: HttpRequest) -> HttpResponse:
    if user := known_user(request):
        ledger.reset(user)
    messages.success(request, _("Your score is back to 1000, and your record is cleared."))
    return redirect("lobby")
