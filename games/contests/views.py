"""Serves a contest's pages, and takes its entrants' and its organiser's actions."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.guests import current_user, ensure_user, known_user
from ddzsite.common.forms import posted
from ddzsite.common.limits import Limit, client_address
from ddzsite.common.refusals import RefusalError
from games.groups.display import preview
from games.groups.forms import IdForm, ProfileForm
from games.groups.views import acted
from games.tables import presence
from games.tables.capacity import allow_new_game, capacity
from games.tables.display.wording import rank_name

from . import entering, organising, returning, tries
from .comparison import compare
from .contests import contest_visited
from .display import Panels
from .download import write_contest
from .forms import ContestForm, OptionsForm
from .kind import closed
from .models import Contest, Entrant
from .results import Results

NEW_CONTESTS = Limit("contests by user", 10, 10)
NEW_CONTESTS_BY_ADDRESS = Limit("contests by address", 60, 10)
ACTIONS = Limit("contest actions by user", 200, 10)
DOWNLOADS = Limit("contest downloads by address", 30, 10)
LISTED = 30  # of a user's own contests


class Visit(NamedTuple):
    contest: Contest
    entrant: Entrant | None  # the visitor's
    invitation: str  # the path by which others are invited


def find_contest(request: HttpRequest, slug: str) -> Visit:
    """Return the contest that a link names, unless the visitor may not see it."""
    if (contest := Contest.objects.filter(slug=slug).first()) is None:
        message = _("No contest has that link. It may have been called off.")
        raise RefusalError(message, 404, link=(reverse("contests"), _("Contests")))
    user = known_user(request)
    paths = (path for _receiver, path in contest_visited.send(Contest, contest=contest, user=user))
    entrant = contest.entrants.filter(user=user).first() if user else None
    return Visit(contest, entrant, next(filter(None, paths), contest.get_absolute_url()))


@never_cache
def new(request: HttpRequest, made: Callable[[Contest], None] | None = None) -> HttpResponse:
    """Show the form for a contest, or make one. A club passes `made`, to take it as its own."""
    user, data = known_user(request), request.POST if request.method == "POST" else None
    profile = ProfileForm(data) if data is not None else ProfileForm.suggested(user)
    form = ContestForm(data)
    options = OptionsForm(data, instance=form.instance)
    if not (profile.is_valid() and form.is_valid() and options.is_valid()):
        listed = Contest.objects.entered_by(user)[:LISTED] if user and not made else ()
        context = {"profile": profile, "form": form, "options": options, "contests": listed}
        return render(request, "contests/new.html", context)
    NEW_CONTESTS_BY_ADDRESS.spend(client_address(request))
    NEW_CONTESTS.spend((user := ensure_user(request)).pk)
    with transaction.atomic():
        contest = organising.make(options.contest(), user, **profile.cleaned_data)
        if made:
            made(contest)
    return redirect(contest)


@never_cache
def contest_page(request: HttpRequest, slug: str) -> HttpResponse:
    contest, entrant, _path = visit = find_contest(request, slug)
    if entrant and entrant.user_id and contest.is_live:
        presence.mark_present(entrant.user_id)  # a page must not show its own reader as away
    names = ["status", "standings", "deals", *(["controls", "entrants"] if entrant else [])]
    context: dict[str, Any] = {"entrant": entrant, "deals": contest.deals.all()}
    if entrant is None and not contest.is_over:
        names.append("ways_in")
        taken = entering.portraits_in(contest)
        context["profile"] = ProfileForm.suggested(known_user(request), taken)
    context |= _with_panels(request, visit, *names)
    return render(request, "contests/contest.html", context)


@never_cache
def projector(request: HttpRequest, slug: str) -> HttpResponse:
    context = _with_panels(request, find_contest(request, slug), "progress", "standings")
    return render(request, "contests/projector.html", context)


def _with_panels(request: HttpRequest, visit: Visit, *names: str) -> dict[str, Any]:
    """Return the context of a page that has these panels, and hands out the contest's link."""
    contest, user_id = visit.contest, request.user.pk
    panels = Panels(contest)
    game = panels.state.game_awaiting(visit.entrant)
    summary = _("A Dou Dizhu contest in which everyone meets the same cards. No sign-up needed.")
    return {
        "contest": contest,
        "live_contest": contest,
        **preview(request, contest.name, summary, visit.invitation),
        "known_game": game,
        "has_begun": bool(panels.state.hands),
        "panels": {name: panels.draw(user_id, f"contest_{name}", game) for name in names},
    }


@never_cache
def deal_page(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    contest, entrant, _path = find_contest(request, slug)
    deal, results = get_object_or_404(contest.deals, number=number), Results(contest)
    if number not in (opened := results.open_to(entrant)):
        raise closed(deal, known_user(request))
    cards = deal.shared.deal
    context = {
        "contest": contest,
        "deal": deal,
        "cards": cards,
        "wild": rank_name(cards.wild),
        "entrant": entrant,
        "seats": [
            (cards.hands[seat], rows) for seat, rows in compare(results, deal, entrant).items()
        ],
        "previous": number - 1 if number - 1 in opened else None,
        "next": number + 1 if number + 1 in opened else None,
    }
    return render(request, "contests/deal.html", context)


@never_cache
def download(request: HttpRequest, slug: str) -> HttpResponse:
    contest, entrant, _path = find_contest(request, slug)
    DOWNLOADS.spend(client_address(request))
    return JsonResponse(
        write_contest(Results(contest), entrant),
        json_dumps_params={"ensure_ascii": False},
        headers={"Content-Disposition": f'attachment; filename="ddz-contest-{slug}.json"'},
    )


@require_POST
def enter(request: HttpRequest, slug: str) -> HttpResponse:
    contest = find_contest(request, slug).contest
    profile = posted(ProfileForm, request)
    ACTIONS.spend((user := ensure_user(request)).pk)
    entering.enter(contest, user, **profile)
    return redirect(contest)


@require_POST
def ask_for_place(request: HttpRequest, slug: str) -> HttpResponse:
    contest = find_contest(request, slug).contest
    nickname = posted(ProfileForm, request)["nickname"]
    ACTIONS.spend((user := ensure_user(request)).pk)
    returning.ask(contest, user, nickname)
    return redirect(contest)  # the page's socket must learn of a new guest


def entrant_action(
    act: Callable[[HttpRequest, Entrant], HttpResponse | None],
) -> Callable[..., HttpResponse]:
    """Make a view of an entrant's action. Unless it answers itself, the page's panels update."""

    @require_POST
    @wraps(act)
    def view(request: HttpRequest, slug: str) -> HttpResponse:
        contest, entrant, _path = find_contest(request, slug)
        if entrant is None:
            link = contest.get_absolute_url(), _("Back to the contest")
            raise RefusalError(_("You have not entered this contest."), 403, link)
        entering.require_not_removed(entrant)
        ACTIONS.spend(entrant.user_id)
        return act(request, entrant) or acted(request, contest.get_absolute_url())

    return view


@entrant_action
def play(request: HttpRequest, entrant: Entrant) -> HttpResponse:
    """Redirect to the first deal that the entrant has not finished, or else to the standings."""
    if entrant.contest.is_together:
        return redirect(entrant.contest)
    if not entrant.tries.filter(ended_at=None).exists():
        allow_new_game(current_user(request).pk)
    return redirect(tries.play_next(entrant) or entrant.contest)


@entrant_action
def sit_out(request: HttpRequest, entrant: Entrant) -> None:
    entering.sit_out(entrant)


@entrant_action
def come_back(request: HttpRequest, entrant: Entrant) -> None:
    entering.come_back(entrant)


@entrant_action
def answer(request: HttpRequest, entrant: Entrant) -> None:
    request_id, agrees = posted(IdForm, request)["id"], "agrees" in request.POST
    returning.answer(entrant.contest, current_user(request), request_id, agrees=agrees)


@entrant_action
def start(request: HttpRequest, entrant: Entrant) -> None:
    capacity.refuse_if_full()
    organising.start(entrant)


@entrant_action
def remove(request: HttpRequest, entrant: Entrant) -> None:
    organising.remove(entrant, posted(IdForm, request)["id"])


@entrant_action
def end(request: HttpRequest, entrant: Entrant) -> HttpResponse:
    organising.end_early(entrant)
    return redirect(Contest.objects.filter(pk=entrant.contest_id).first() or "contests")
