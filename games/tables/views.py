from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.guests import current_user, known_user
from accounts.sockets import user_group
from ddzsite.common.broadcast import announce_on_commit
from ddzsite.common.forms import changed
from games.models import Game, Player

from .display.live import LiveScene
from .display.snapshot import game_part, snapshot
from .forms import SettingsForm
from .kinds import KINDS, is_newcomer
from .table import Table


@never_cache
def table(request: HttpRequest, slug: str) -> HttpResponse:
    user = known_user(request)
    loaded = Table.load(get_object_or_404(Game, slug=slug, kind__in=KINDS).pk)
    game, kind = loaded.game, loaded.kind
    seat = loaded.seat_of(user.pk) if user else None
    index = seat.index if seat and seat.is_person else None
    if index is None and not (user and kind.access.may_watch(game, user)):
        if invitation := kind.access.invitation(game):
            return redirect(invitation)
        if user is None:
            return redirect_to_login(request.path)
        raise Http404
    known = snapshot(loaded, index, loaded.followed_by(user.pk) if user and index is None else None)
    settings = SettingsForm(instance=Player.of(user))
    if game.pace:  # it is not the player's to choose
        del settings.fields["pace"]
    # Never the game itself, which holds the seed.
    context = {
        "slug": slug,
        "title": known.setup.title,
        "has_aids": known.setup.has_aids,
        "has_hints": known.setup.has_aids or kind.teacher is not None,
        "has_wilds": game.wild,
        "is_newcomer": known.setup.has_aids and index is not None and is_newcomer(user),
        "others_wait": kind.multiplayer,
        "parts": LiveScene(known).parts() | {"game": game_part(loaded, index)},
        "settings": settings,
        "extras": kind.screen.extras,
        **kind.screen.extras_context(game),
    }
    return render(request, "tables/play.html", context)


@require_POST
@login_required
def save_settings(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    Player.remember(user, **changed(SettingsForm, request))
    announce_on_commit(user_group(user.pk))  # they apply at once, in every tab
    return HttpResponse(status=204)
