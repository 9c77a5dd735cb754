"""Serves a finished game: its replay with the coach, practice, sharing, record and shuffle."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.guests import current_user, known_user
from ddzsite.common import is_htmx
from ddzsite.common.forms import posted
from ddzsite.common.links import link_to, switch_sharing
from ddzsite.common.refusals import RefusalError
from games.coach import book, reviews
from games.coach.views import spend_coach_request
from games.engine.dealing import commitment
from games.engine.plays import Play
from games.engine.view import View
from games.models import Game, Seat
from games.tables.capacity import allow_new_game
from games.tables.display.parts import swap
from games.tables.log import last_deal
from games.tables.occupants import occupants_of
from games.tables.records import record_of
from games.tables.table import Table

from . import reading
from .practice import start_practice
from .stepper import LineStepper, Replay, Stepper


class StepForm(forms.Form):
    step = forms.IntegerField(min_value=0)

    def step_or_start(self) -> int:
        return self.cleaned_data["step"] if self.is_valid() else 0


def _finished(request: HttpRequest, slug: str) -> tuple[Table, Seat | None]:
    """Return a finished game that the visitor may see, and their seat in it, or refuse."""
    game, user = get_object_or_404(Game, slug=slug), known_user(request)
    table = Table.load(game.pk)
    seat = table.seat_of(user.pk) if user else None
    if not table.kind.access.may_review(game, user, seat):
        raise Http404
    if not game.is_over:
        link = (game.get_absolute_url(), _("Back to the game")) if seat else None
        raise RefusalError(_("This game is still under way."), link=link)
    return table, seat


def _played(request: HttpRequest, slug: str) -> tuple[Table, Seat]:
    """Return a finished game that the visitor played, and their seat in it, or refuse."""
    table, seat = _finished(request, slug)
    if seat is None:
        raise RefusalError(_("Only those who played this game can do that."), 403)
    return table, seat


@never_cache
def replay(request: HttpRequest, slug: str) -> HttpResponse:
    table, own = _finished(request, slug)
    shown = Replay(table, _viewpoint(table, own), is_own=bool(own))

    def page() -> dict[str, Any]:
        return {
            "has_shuffle": table.shuffle is not None,
            "own": own,
            "may_share": own and table.kind.access.is_sharing_a_choice,
            "way_back": own and own.user and table.kind.screen.way_back(table.game, own.user),
            "link": link_to(request, request.path),
            **(shown.coaching() if own else {}),
        }

    return _stepped(request, shown, "replay/replay.html", page)


def _viewpoint(table: Table, own: Seat | None) -> Seat:
    """Return the seat from which a game is shown: the visitor's, or else its first person's."""
    return own or min(table.seats, key=lambda seat: not seat.is_person)


@never_cache
def read_cards(request: HttpRequest, slug: str) -> HttpResponse:
    """Show what the others probably held at a step, as the seat on show could tell."""
    table, own = _finished(request, slug)
    seat, steps = _viewpoint(table, own).index, last_deal(table.game)
    state = steps[min(StepForm(request.GET).step_or_start(), len(steps) - 1)][1]
    names = [occupant.name for occupant in occupants_of(table.seats, table.game.tier)]
    context: dict[str, Any] = {"is_bidding": state.landlord is None}
    if state.turn is not None:
        position = View.of(state, seat).position
        context["readings"] = reading.read(request, position, names, state.hands)
        context["name"] = _("you") if own else names[seat]
    return render(request, "replay/read_step.html", context)


def _stepped(
    request: HttpRequest, shown: Stepper, template: str, page: Callable[[], dict[str, Any]]
) -> HttpResponse:
    """Render the step that is asked for: its parts for htmx, and otherwise the whole page."""
    last = len(shown.moves)
    step = min(StepForm(request.GET).step_or_start(), last)
    parts = shown.parts(step)
    if is_htmx(request):
        return HttpResponse("".join(swap(name, part) for name, part in parts.items()))
    context = {"game": shown.table.game, "parts": parts, "step": step, "last": last}
    return render(request, template, context | {"moves": shown.moves} | page())


@require_POST
def practise(request: HttpRequest, slug: str) -> HttpResponse:
    _table, seat = _played(request, slug)
    allow_new_game(current_user(request).pk)
    return redirect(start_practice(seat, posted(StepForm, request)["step"]))


@require_POST
def share(request: HttpRequest, slug: str) -> HttpResponse:
    table, _seat = _played(request, slug)
    if not table.kind.access.is_sharing_a_choice:
        raise Http404
    return switch_sharing(request, table.game)


@never_cache
def download(request: HttpRequest, slug: str) -> HttpResponse:
    table, _seat = _finished(request, slug)
    if table.state.landlord is None:
        raise RefusalError(_("This game ended in the bidding, so it has no record."))
    return JsonResponse(
        record_of(table),
        json_dumps_params={"indent": 2, "ensure_ascii": False},
        headers={"Content-Disposition": f'attachment; filename="ddz-{slug}.json"'},
    )


@never_cache
def shuffle(request: HttpRequest, slug: str) -> HttpResponse:
    table, _seat = _finished(request, slug)
    if table.shuffle is None:
        raise RefusalError(_("This deal was repeated or picked, so it has no shuffle to check."))
    names = [occupant.name for occupant in occupants_of(table.seats, table.game.tier)]
    context = {
        "game": table.game,
        "shuffle": table.shuffle,
        "commitment": commitment(table.shuffle.server_seed),
        "deal": table.state.deal,
        "hands": zip(names, table.state.deal.hands, strict=True),
    }
    return render(request, "replay/shuffle.html", context)


@require_POST
def ask_coach(request: HttpRequest, slug: str) -> HttpResponse:
    table, seat = _played(request, slug)
    spend_coach_request(request)
    next_step = reviews.advance(seat, StepForm(request.POST).step_or_start())
    book.take_in(seat)
    context = Replay(table, seat, is_own=True).coaching()
    context |= {"next_step": next_step, "has_ended": next_step is None}
    return render(request, "replay/coached.html", context)


@never_cache
def line(request: HttpRequest, slug: str, start: int) -> HttpResponse:
    table, seat = _played(request, slug)
    decision = reviews.decisions(seat).get(start)
    if decision is None or not isinstance(decision.made, Play):
        raise Http404
    review = get_object_or_404(seat.reviews, step=start)
    if review.is_mistake and review.line is None:
        spend_coach_request(request)
        reviews.add_lines(seat)
        review.refresh_from_db()
    if not review.line:
        raise RefusalError(_("The coach has no line to show for this play."), 404)
    shown = LineStepper(table, seat, decision, review)
    return _stepped(request, shown, "replay/line.html", lambda: {"line": shown, "start": start})
