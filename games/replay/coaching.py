"""The coach in a replay: its review of the game, and the line behind a piece of advice."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from games.coach import book, reviews
from games.coach.views.book import spend_coach_request
from games.engine.plays import Play
from games.tables.table import Table

from .stepper import LineStepper, Replay
from .views import StepForm, own_seat, stepped


@require_POST
def ask_coach(request: HttpRequest, slug: str) -> HttpResponse:
    seat = own_seat(request, slug)
    spend_coach_request(request)
    asked = StepForm(request.POST)
    next_step = reviews.advance(seat, asked.cleaned_data["step"] if asked.is_valid() else 0)
    book.take_in(seat)
    context = Replay(Table.load(seat.game_id), seat, is_own=True).coaching()
    context |= {"next_step": next_step, "has_ended": next_step is None}
    return render(request, "replay/coached.html", context)


@never_cache
def line(request: HttpRequest, slug: str, start: int) -> HttpResponse:
    seat = own_seat(request, slug)
    decision = reviews.decisions(seat).get(start)
    if decision is None or not isinstance(decision.made, Play):
        raise Http404
    review = get_object_or_404(seat.reviews, step=start)
    if review.line is None:
        spend_coach_request(request)
    shown = LineStepper(Table.load(seat.game_id), seat, decision, review)
    return stepped(request, shown, "replay/line.html", lambda: {"line": shown, "start": start})
