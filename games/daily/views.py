"""Serves the page of a day's five deals, starts its next deal, and compares results."""

from datetime import date, timedelta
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
from accounts.models import User
from ddzsite.common.links import link_to
from ddzsite.common.refusals import RefusalError
from games.tables.capacity import allow_new_game
from games.workers import WorkerError

from . import deals, friends, tries
from .models import DailyDeal, DailyTry
from .results import progress_by_day, streak, tries_on
from .wording import chat_lines, name_of, rows_of, totals

EARLIER_DAYS = 14  # that are offered. One before those can be reached if anyone has played it.
# Opening a link makes no guest, so a visitor's browser keeps their links until they play.
FOLLOWED_COOKIE, MOST_IN_COOKIE = "ddz_followed", 100


def _day(text: str | None) -> date:
    today = timezone.localdate()
    try:
        day = date.fromisoformat(text) if text else today
    except ValueError:
        raise Http404 from None
    if 0 <= (today - day).days <= EARLIER_DAYS or DailyDeal.objects.filter(day=day).exists():
        return day
    raise Http404


def _followed_links(request: HttpRequest) -> list[DailyTry]:
    """Return the tries named by this request's link, and by those followed before playing."""
    earlier = request.COOKIES.get(FOLLOWED_COOKIE, "").split(".")
    return friends.shared_tries([request.GET.get("with", ""), *earlier[:MOST_IN_COOKIE]])


@never_cache
def day_page(request: HttpRequest, day: str | None = None) -> HttpResponse:
    user, today, shown = known_user(request), timezone.localdate(), _day(day)
    followed = _followed_links(request)
    if user:
        friends.follow(user, followed)
        rivals = friends.friends_on(shown, user)
    else:
        rivals = list(dict.fromkeys(one.user for one in followed if one.deal.day == shown))
    earlier = [today - timedelta(back) for back in range(1, EARLIER_DAYS + 1)]
    finished, is_over = progress_by_day(user, since=earlier[-1]), deals.is_over(shown)
    context = {
        "is_over": is_over,
        "play_url": tries.play_url(shown, as_practice=is_over),
        "paused": tries.paused(user).exclude(deal__day=shown),
        "turns_at": deals.end_of(today),
        "earlier": [(one, finished.get(one, 0)) for one in earlier],
        **_results(request, shown, rivals),
    }
    response = render(request, "daily/day.html", context)
    if followed:
        response.set_cookie(
            FOLLOWED_COOKIE,
            ".".join(one.slug for one in followed),
            max_age=timedelta(days=0 if user else 1),
            path=reverse("daily"),
            httponly=True,
            samesite="Lax",
        )
    return response


@never_cache
def results(request: HttpRequest, day: str) -> HttpResponse:
    """Render the day's results, after having `master` play any deal that it has not yet."""
    user, shown = known_user(request), _day(day)
    for one in tries_on(shown, user).values():
        if one.seat.change is not None:
            deals.have_master_play(one.deal)
    context = _results(request, shown, friends.friends_on(shown, user))
    return render(request, "daily/results.html", context | {"again": True})


def _results(request: HttpRequest, day: date, rivals: list[User]) -> dict[str, Any]:
    user = known_user(request)
    number, rows = tries.next_number(user, day), rows_of(day, user, rivals)
    played = [row.own for row in rows if row.own and row.outcomes]
    context = {
        "day": day,
        "rows": rows,
        "next": number and rows[number - 1],
        "friends": list(map(name_of, rivals)),
        "streak": (run := streak(user)),
        "awaits_master": any(one.deal.master_change is None for one in played),
    }
    if not played:
        return context
    link = link_to(request, f"{reverse('daily', args=[day])}?with={played[0].slug}")
    return context | {"totals": totals(rows), "link": link, "lines": chat_lines(day, rows, run)}


@require_POST
def play(request: HttpRequest, day: str) -> HttpResponse:
    """Redirect to the first deal that the player has not finished, or else to the day's results."""
    chosen = _day(day)
    user = ensure_user(request)
    friends.follow(user, _followed_links(request))
    if (number := tries.next_number(user, chosen)) is None:
        return redirect("daily", chosen)
    if begun := tries_on(chosen, user).get(number):
        return redirect(begun.seat.game)
    allow_new_game(user.pk)
    try:
        daily = deals.load_or_pick(chosen, number)
    except WorkerError:
        raise RefusalError(
            _("The bots are not ready. Please try again in a moment."), 503
        ) from None
    if "practice" not in request.GET and deals.is_over(chosen):  # the page was left open
        messages.info(request, _("A new day has begun. These are today's five."))
        return redirect("daily")
    begun = tries.begin(user, daily)
    if not begun.counts:
        messages.info(request, _("That day is over, so this deal is practice."))
    return redirect("table", begun.seat.game.slug)


@never_cache
def compared(request: HttpRequest, slug: str) -> HttpResponse:
    """Render the line under a table's result that says how others did with the same cards."""
    finished = DailyTry.objects.filter(user=known_user(request), seat__change__isnull=False)
    own = get_object_or_404(finished, seat__game__slug=slug)
    deals.have_master_play(own.deal)
    day = own.deal.day
    (row,) = rows_of(day, own.user, friends.friends_on(day, own.user), [own.deal.number])
    _you, master, *others = row.outcomes
    shown = [one for one in others if one.change is not None][:2]  # a line has room for two
    context = {"master": master, "friends": shown, "crowd": row.crowd}
    return render(request, "daily/compared.html", context)
