"""A finished game: its replay, practice, sharing, its record and its shuffle."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.guests import known_user
from ddzsite.common import is_htmx
from ddzsite.common.forms import posted
from ddzsite.common.links import link_to
from ddzsite.common.refusals import RefusalError
from games.engine.dealing import commitment
from games.models import Game, Seat
from games.tables.capacity import NEW_GAMES, capacity
from games.tables.display.parts import swap
from games.tables.display.people import profiles
from games.tables.records import record_of
from games.tables.table import Table

from .practice import start_practice
from .stepper import Replay, Stepper


def finished(request: HttpRequest, slug: str) -> tuple[Table, Seat | None]:
    """A finished game that the visitor may see, and their seat in it. Every view starts here."""
    game, user = get_object_or_404(Game, slug=slug), known_user(request)
    table = Table.load(game.pk)
    seat = table.seat_of(user.pk) if user else None
    if not table.kind.access.may_review(game, user, seat):
        raise Http404
    if not game.is_over:
        link = (game.get_absolute_url(), _("Back to the game")) if seat else None
        raise RefusalError(_("This game is still under way."), link=link)
    return table, seat


def own_seat(request: HttpRequest, slug: str) -> Seat:
    _table, seat = finished(request, slug)
    if seat is None:
        raise RefusalError(_("Only those who played this game can do that."), 403)
    return seat


@never_cache
def replay(request: HttpRequest, slug: str) -> HttpResponse:
    table, own = finished(request, slug)
    seat = own or min(table.seats, key=lambda seat: not seat.is_person)
    shown = Replay(table, seat, is_own=bool(own))

    def page() -> dict[str, Any]:
        return {
            "has_shuffle": table.shuffle is not None,
            "own": own,
            "way_back": own and own.user and table.kind.screen.way_back(table.game, own.user),
            "link": link_to(request, request.path),
            **(shown.coaching() if own else {}),
        }

    return stepped(request, shown, "replay/replay.html", page)


def stepped(
    request: HttpRequest, shown: Stepper, template: str, page: Callable[[], dict[str, Any]]
) -> HttpResponse:
    """The parts at the step that is asked for. Only a first visit needs the `page` around them."""
    last, asked = len(shown.moves), StepForm(request.GET)
    step = min(asked.cleaned_data["step"], last) if asked.is_valid() else 0
    parts = shown.parts(step)
    if is_htmx(request):
        return HttpResponse("".join(swap(name, part) for name, part in parts.items()))
    context = {"game": shown.table.game, "parts": parts, "step": step, "last": last}
    return render(request, template, context | {"moves": shown.moves} | page())


@require_POST
def practise(request: HttpRequest, slug: str) -> HttpResponse:
    seat = own_seat(request, slug)
    capacity.require_room()
    NEW_GAMES.spend(seat.user_id)
    return redirect(start_practice(seat, posted(StepForm, request)["step"]))


@require_POST
def share(request: HttpRequest, slug: str) -> HttpResponse:
    game = own_seat(request, slug).game
    game.is_shared = request.POST.get("shared") == "yes"
    game.save(update_fields=["is_shared"])
    context = {"is_shared": game.is_shared, "link": link_to(request, game.get_absolute_url())}
    return render(request, "site/share.html", context | {"share_url": request.path})


@never_cache
def download(request: HttpRequest, slug: str) -> HttpResponse:
    table, _seat = finished(request, slug)
    if table.state.landlord is None:
        raise RefusalError(_("This game ended in the bidding, so it has no record."))
    return JsonResponse(
        record_of(table),
        json_dumps_params={"indent": 2, "ensure_ascii": False},
        headers={"Content-Disposition": f'attachment; filename="ddz-{slug}.json"'},
    )


@never_cache
def shuffle(request: HttpRequest, slug: str) -> HttpResponse:
    table, _seat = finished(request, slug)
    if table.shuffle is None:
        raise RefusalError(_("This deal was repeated or picked, so it has no shuffle to check."))
    names = [profile.name for profile in profiles(table.seats, table.game.tier)]
    context = {
        "game": table.game,
        "shuffle": table.shuffle,
        "commitment": commitment(table.shuffle.server_seed),
        "deal": table.state.deal,
        "hands": zip(names, table.state.deal.hands, strict=True),
    }
    return render(request, "replay/shuffle.html", context)


class StepForm(forms.Form):
    step = forms.IntegerField(min_value=0)
