from django.contrib.auth.decorators import login_required
from django.forms import HiddenInput
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from accounts.forms import SettingsForm
from accounts.guests import current_user
from games.display.live import LiveScene
from games.display.people import PHRASES
from games.models import Seat
from games.tables.seeds import ServerSeed
from games.tables.table import Table


@never_cache
@login_required
def table(request: HttpRequest, slug: str) -> HttpResponse:
    user = current_user(request)
    seat = get_object_or_404(Seat, game__slug=slug, user=user)
    if seat.bot:  # they have left, and a bot plays on
        return redirect("lobby")
    loaded = Table.load(seat.game_id)
    settings = SettingsForm(instance=user)
    if loaded.game.room:  # the host has chosen the pace
        settings.fields["pace"].widget = HiddenInput()
    context = {
        "seat": seat,
        "people": sum(one.is_person or bool(one.user_id) for one in loaded.seats),
        "game": loaded.game,
        "parts": LiveScene(loaded, seat.index, ServerSeed.new()).parts(),
        "settings": settings,
        "phrases": PHRASES,
    }
    return render(request, "table/play.html", context)
