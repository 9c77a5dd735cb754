"""Serves the rating's page and its line under a result, and the book of mistakes."""

from collections import Counter
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.html import escape
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.guests import known_user
from accounts.models import User
from ddzsite.common.limits import Limit, client_address
from ddzsite.common.refusals import RefusalError
from games.engine.errors import IllegalMoveError, MalformedError
from games.engine.moves import Lay
from games.engine.state import Phase, State
from games.engine.view import View
from games.tables.display.charts import score_chart
from games.tables.display.narration import moves_so_far
from games.tables.display.parts import Part, facts, part
from games.tables.display.readings import chooser, readings_of
from games.tables.display.scene import Scene, counter
from games.tables.display.wording import marked, refusal
from games.tables.occupants import Occupant, occupants_of
from games.tables.table import seats_of

from . import book, ratings, reviews
from .kinds import KIND_OF, MISTAKE_KINDS
from .models import BookEntry
from .wording.commentary import choice_name, form_in_words, reason_in_words

COACH_REQUESTS = Limit("coach by user", 200, 10)  # a game takes about four
COACH_REQUESTS_BY_ADDRESS = Limit("coach by address", 1200, 10)

COMMONEST = 3


@never_cache
def rating(request: HttpRequest) -> HttpResponse:
    user = known_user(request)
    games = ratings.rated_games(user)
    latest, values = ratings.sampled_course(games.values_list("form", "share"))
    roles = [
        (title, ratings.rating_after(games.filter(as_landlord=as_landlord)))
        for title, as_landlord in ((_("As landlord"), True), (_("As peasant"), False))
    ]
    context = {
        "rating": latest,
        "chart": score_chart(values, baseline=values[0]) if len(set(values)) > 1 else None,
        "roles": roles,
        "ranks": ratings.RANKS.items(),
        "costliest": book.costliest(user),
        "gathers_here": book.suspects(user).exists(),
    }
    return render(request, "coach/rating.html", context)


@never_cache
def how_played(request: HttpRequest, slug: str) -> HttpResponse:
    """Return the line under a result, for a page that opened too late to have it pushed."""
    rated = ratings.rated_games(known_user(request)).filter(game__slug=slug).first()
    if rated is None:
        return HttpResponse(status=204)
    return HttpResponse(escape(form_in_words(rated, ratings.rating_before(rated))))


@never_cache
def contents(request: HttpRequest) -> HttpResponse:
    user = known_user(request)
    context = _contents(user) | {"is_gathering": book.suspects(user).exists()}
    return render(request, "coach/book.html", context)


@require_POST
def gather(request: HttpRequest) -> HttpResponse:
    has_failed = False
    if user := known_user(request):
        spend_coach_request(request)
        has_failed = not book.gather(user)
    is_gathering = not has_failed and book.suspects(user).exists()
    if request.GET.get("for") == "rating":
        section = {"costliest": book.costliest(user), "gathers_here": is_gathering}
        return render(request, "coach/costliest.html", section)
    context = _contents(user) | {"is_gathering": is_gathering, "has_failed": has_failed}
    return render(request, "coach/book.html", context)


def _contents(user: User | None) -> dict[str, Any]:
    entries, due = book.entries(user), book.due(user)
    kinds = Counter(KIND_OF[why] for why in entries.values_list("why", flat=True))
    solved, due_count = entries.filter(due_at=None).count(), due.count()
    return {
        "first": due.first(),
        "due": due_count,
        "solved": solved,
        "later": kinds.total() - solved - due_count,
        "returns": entries.exclude(due_at=None).order_by("due_at").first(),
        "kinds": [
            (name, MISTAKE_KINDS[name], count) for name, count in kinds.most_common(COMMONEST)
        ],
        "costliest": book.costliest(user),
    }


@never_cache
def first_of_kind(request: HttpRequest, kind: str) -> HttpResponse:
    """Go to a question of this kind: one that is due, or else the latest."""
    if kind not in MISTAKE_KINDS:
        raise Http404
    user = known_user(request)
    entry = book.due(user, kind).first() or book.entries(user, kind).order_by("pk").last()
    return redirect(f"{entry.get_absolute_url()}?kind={kind}" if entry else "book")


def _kind_asked(request: HttpRequest) -> str:
    """Return the kind of mistake that the player is working through, or "" for every kind."""
    kind = request.GET.get("kind", "")
    return kind if kind in MISTAKE_KINDS else ""


def _entry(request: HttpRequest, number: int) -> tuple[BookEntry, reviews.Decision]:
    entry = get_object_or_404(book.entries(known_user(request)), pk=number)
    return entry, reviews.decisions(entry.seat)[entry.step]


@never_cache
def question(request: HttpRequest, number: int) -> HttpResponse:
    entry, decision = _entry(request, number)
    view, game = View.of(decision.state, entry.seat.index), entry.seat.game
    context = {
        "number": number,
        "parts": _question_parts(view, occupants_of(seats_of(game.pk), game.tier)),
        "has_wilds": game.wild,
        "may_pass": decision.state.to_beat is not None,
        "stakes": [(one, choice_name(decision.state, one)) for one in _stakes(decision.state)],
        "kind": _kind_asked(request),
        "due": book.due(entry.user, _kind_asked(request)).count(),
    }
    return render(request, "coach/question.html", context)


@require_POST
def answer(request: HttpRequest, number: int) -> HttpResponse:
    entry, decision = _entry(request, number)
    view, review = (
        View.of(decision.state, entry.seat.index),
        entry.seat.reviews.get(step=entry.step),
    )
    if stakes := _stakes(decision.state):
        if (choice := request.POST.get("choice", "")) not in stakes:
            raise RefusalError(_("You can't choose that now"), 400)
        is_right = book.is_right_stake(decision, review, choice)
        return _marked(request, entry, decision, choice, is_right=is_right)
    try:
        move = Lay.parse(request.POST.get("cards", ""))
        if view.wild and move.cards and not move.reading:
            if (plays := readings_of(view, move.cards))[1:]:
                return HttpResponse(chooser(view, move.cards, plays).html)
            move = Lay.of(move.cards, plays[0])
        after = decision.state.apply(entry.seat.index, move)
    except IllegalMoveError as error:
        return render(request, "coach/answer.html", {"refusal": refusal(error)})
    except MalformedError as error:
        raise RefusalError(str(error), 400) from None
    spend_coach_request(request)
    play = after.turns[-1].play
    is_right = book.is_right_play(decision, review, play)
    reviews.add_lines(entry.seat)
    return _marked(request, entry, decision, play.notation, is_right=is_right)


def _stakes(state: State) -> list[str]:
    """Return the bids or the factors that are open, which in the card play are none."""
    if state.phase is Phase.DOUBLING and state.doubling:
        return list(map(str, state.doubling.open_factors))
    return list(map(str, state.auction.open_bids)) if state.phase is Phase.BIDDING else []


def _marked(
    request: HttpRequest,
    entry: BookEntry,
    decision: reviews.Decision,
    choice: str,
    *,
    is_right: bool,
) -> HttpResponse:
    book.note_answer(entry, right=is_right)
    review, kind = entry.seat.reviews.get(step=entry.step), _kind_asked(request)
    context = {
        "entry": entry,
        "is_right": is_right,
        "is_advice": choice == review.advice,
        "has_line": bool(review.line),
        "kind": kind,
        "advice": choice_name(decision.state, review.advice),
        "made": choice_name(decision.state, decision.choice),
        "reason": reason_in_words(decision, review),
        "next": book.due(entry.user, kind).first(),
    }
    return render(request, "coach/answer.html", context)


def spend_coach_request(request: HttpRequest) -> None:
    COACH_REQUESTS.spend(request.user.pk)
    COACH_REQUESTS_BY_ADDRESS.spend(client_address(request))


def _question_parts(view: View, occupants: list[Occupant]) -> dict[str, Part]:
    scene = Scene(view, occupants)
    open_hand = view.open_hand if view.seat != view.landlord else ()
    return scene.parts() | {
        "counter": counter(view),
        "open_hand": part("open_hand", cards=marked(open_hand, view.wild)),
        "moves": part("moves", moves=moves_so_far(view, occupants)),
        "state": facts(**scene.stage(), open_hand=bool(open_hand)),
    }
