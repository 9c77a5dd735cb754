"""At a puzzle's table: taking back, a nudge, what went wrong, and the solution."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.guests import current_user, known_user
from ddzsite.common.forms import posted
from ddzsite.common.limits import Limit
from ddzsite.common.refusals import RefusalError
from games.engine.moves import TakeBack
from games.models import GameKind, Seat
from games.tables.table import Table

from .. import playing, progress
from .. import wording as words
from .solving import solving

PUZZLE_AIDS = Limit("puzzle aids by user", 600, 10)  # nudges, solutions and taking back


class TakeBackForm(forms.Form):
    ply = forms.IntegerField(min_value=0, max_value=10**9)
    to = forms.ChoiceField(choices=[(to, to) for to in ("last", "start", "slip")])


def _own_table(request: HttpRequest, slug: str) -> Table:
    puzzles = Seat.objects.filter(game__kind=GameKind.PUZZLE, user__isnull=False)
    seat = get_object_or_404(puzzles, game__slug=slug, user=known_user(request))
    PUZZLE_AIDS.spend(seat.user_id)
    return Table.load(seat.game_id)


@require_POST
@solving()
def take_back(request: HttpRequest, slug: str) -> HttpResponse:
    table, asked = _own_table(request, slug), posted(TakeBackForm, request)
    if table.ply > playing.LONGEST_LOG:
        return redirect(playing.start_afresh(table, current_user(request)))
    slip = playing.find_slip(table.state) if asked["to"] == "slip" else None
    kept = None if asked["to"] == "last" else slip.turns_before if slip else 0
    playing.take_back(table, asked["ply"], kept)
    return HttpResponse(status=204)


@require_POST
@solving()
def nudge(request: HttpRequest, slug: str) -> HttpResponse:
    table = _own_table(request, slug)
    if table.state.turn != 0:
        raise RefusalError(_("Hints come on your turn to play"))
    wins, line = playing.analyse(table.view(0).open_position, turns=1)
    if not wins:
        slip = playing.find_slip(table.state)
        context: dict[str, object] = {"text": words.what_went_wrong(slip), "slip": slip}
    elif table.state.must_pass:
        context = {"text": _("Nothing in your hand beats this")}
    else:
        is_second = request.POST.get("nudged") == str(table.ply)
        context = {"text": words.nudge((line or wins)[0], is_second=is_second)}
        progress.note_help(table.seats[0].user_id, table.game.subject, was_nudged=True)
    return render(request, "puzzles/nudge.html", context | {"ply": table.ply, "slug": slug})


@require_POST
@solving()
def slip(request: HttpRequest, slug: str) -> HttpResponse:
    state = _own_table(request, slug).state
    text = words.what_went_wrong(playing.find_slip(state)) if state.turn is None else ""
    return HttpResponse(text)


@require_POST
@solving()
def solution(request: HttpRequest, slug: str) -> HttpResponse:
    """From where the game stands, if that is still won; otherwise from the slip, or the start."""
    table = _own_table(request, slug)
    state, slip = table.state, playing.find_slip(table.state)
    if slip or (state.turns and state.turn is None):
        state = state.apply(0, TakeBack(slip.turns_before if slip else 0))
    assert state.card_play
    position = playing.positions(state)[-1]
    wins, line = playing.analyse(position, playing.WHOLE_LINE)
    progress.note_help(table.seats[0].user_id, table.game.subject, was_shown=True)
    context = {
        "slug": slug,
        "slip": slip and words.what_went_wrong(slip),
        "is_lost": bool(wins) != position.are_allies(position.turn, 0),
        "moves": words.listed(state.card_play, position.landlord, line or wins[:1]),
    }
    return render(request, "puzzles/solution.html", context)
