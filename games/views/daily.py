"""每日五局: a day's page, sitting down to its next deal, and how one compares."""

from datetime import date, datetime, time, timedelta
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.guests import ensure_user, known_user
from ddzsite.common.refusals import RefusalError
from games.daily import deals, tries
from games.daily.results import (
    befriend,
    friends_on,
    progress_by_day,
    shared_try,
    streak,
    tries_on,
)
from games.display.daily import chat_lines, name_of, rows_of, totals
from games.friends.addresses import link_to
from games.models import DailyDeal, DailyTry
from games.tables.capacity import capacity
from games.workers import WorkerError

from .limits import NEW_GAMES

EARLIER_DAYS = 14  # that are offered. One before those can be reached if anyone has played it.


def _day(text: str | None) -> date:
    today = timezone.localdate()
    try:
        day = date.fromisoformat(text) if text else today
    except ValueError:
        raise Http404 from None
    if 0 <= (today - day).days <= EARLIER_DAYS or DailyDeal.objects.filter(day=day).exists():
        return day
    raise Http404


@never_cache
def day_page(request: HttpRequest, day: str | None = None) -> HttpResponse:
    user, today = known_user(request), timezone.localdate()
    earlier = [today - timedelta(back) for back in range(1, EARLIER_DAYS + 1)]
    finished = progress_by_day(user, since=earlier[-1])
    context = {
        "turns_at": timezone.make_aware(datetime.combine(today + timedelta(1), time())),
        "earlier": [(one, finished.get(one, 0)) for one in earlier],
        **_results(request, _day(day)),
    }
    return render(request, "daily/day.html", context)


@never_cache
def results(request: HttpRequest, day: str) -> HttpResponse:
    """The page asks for this while any of `master`'s results is missing."""
    for one in tries_on(_day(day), known_user(request)).values():
        if one.seat.change is not None:
            deals.have_master_play(one.deal)
    return render(request, "daily/results.html", _results(request, _day(day)) | {"again": True})


def _results(request: HttpRequest, day: date) -> dict[str, Any]:
    user, shared = known_user(request), shared_try(day, request.GET.get("with", ""))
    friends, number = friends_on(day, user, shared), tries.next_number(user, day)
    rows = rows_of(day, user, friends)
    played = [row.own for row in rows if row.own and row.outcomes]
    context = {
        "day": day,
        "is_today": day == timezone.localdate(),
        "rows": rows,
        "next": number and rows[number - 1],
        "friends": list(map(name_of, friends)),
        "query": f"?with={shared.slug}" if shared else "",
        "streak": (days := streak(user)),
        "awaits_master": any(one.deal.master_change is None for one in played),
    }
    if not played:
        return context
    link = link_to(request, f"{reverse('daily', args=[day])}?with={played[0].slug}")
    return context | {"totals": totals(rows), "link": link, "lines": chat_lines(day, rows, days)}


@require_POST
def play(request: HttpRequest, day: str) -> HttpResponse:
    """The first deal that the player has not finished, or else the day's results."""
    chosen = _day(day)
    user = ensure_user(request)
    if shared := shared_try(chosen, request.GET.get("with", "")):
        befriend(user, shared)
    if (number := tries.next_number(user, chosen)) is None:
        return redirect("daily", chosen)
    if begun := tries_on(chosen, user).get(number):
        return redirect(begun.seat.game)
    capacity.require_room()
    NEW_GAMES.spend(user.pk)
    try:
        begun = tries.begin(user, deals.load_or_pick(chosen, number))
    except WorkerError:
        raise RefusalError(
            _("The bots are not ready. Please try again in a moment."), 503
        ) from None
    if not begun.counts:
        messages.info(request, _("That day is over, so this deal is practice."))
    return redirect("table", begun.seat.game.slug)


@never_cache
def compared(request: HttpRequest, slug: str) -> HttpResponse:
    """A line for the result at the table."""
    finished = DailyTry.objects.filter(user=known_user(request), seat__change__isnull=False)
    own = get_object_or_404(finished, seat__game__slug=slug)
    deals.have_master_play(own.deal)
    day = own.deal.day
    (row,) = rows_of(day, own.user, friends_on(day, own.user, None), [own.deal.number])
    _you, master, *friends = row.outcomes
    context = {"master": master, "friends": friends[:2], "crowd": row.crowd}  # a line's room
    return render(request, "daily/compared.html", context)
