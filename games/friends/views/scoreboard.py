"""Serves a match's scoreboard (战报), which is private until one of its players shares it."""

from django.core.paginator import Paginator
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.guests import known_user
from ddzsite.common.links import link_to, switch_sharing
from ddzsite.common.refusals import RefusalError
from games.groups.display import Row
from games.models import Seat
from games.tables.templatetags.cards import signed

from ..models import Match, Standing
from ..rooms import game_under_way, next_seed, room_of
from ..scoreboard import counted_deals, highlights, ranking, scoreboard_visited

DEALS_A_PAGE = 24


def _has_played(request: HttpRequest, match: Match) -> bool:
    """Return whether the visitor held cards in the match, or has the place of someone who did."""
    user, seats = known_user(request), Seat.objects.filter(game__match=match)
    return bool(user) and seats.filter(Q(user=user) | Q(place__user=user)).exists()


@never_cache
def scoreboard(request: HttpRequest, slug: str) -> HttpResponse:
    match = get_object_or_404(Match, slug=slug)
    user, has_played = known_user(request), _has_played(request, match)
    is_there = room_of(user) == match.room
    if not (has_played or is_there or match.is_shared):
        answers = scoreboard_visited.send(None, match=match, user=user)
        if not any(may_see for _receiver, may_see in answers):
            raise Http404
    ranked = ranking(match)
    pages = Paginator(counted_deals(match), DEALS_A_PAGE, orphans=DEALS_A_PAGE // 2)
    page = pages.get_page(request.GET.get("page", pages.num_pages))
    names = {standing.place_id: str(standing) for _rank, standing in ranked}
    context = {
        "match": match,
        "rows": [_row(rank, standing) for rank, standing in ranked],
        "highlights": highlights(match, [standing for rank, standing in ranked if rank]),
        "subtitle": _subtitle(match),
        "started_at": match.games.order_by("pk").values_list("started_at", flat=True).first(),
        "page": page,
        "deals": [
            {
                "number": number,
                "game": game,
                "seats": [(names.get(seat.place_id), seat) for seat in game.seats.all()],
                "is_own": user and any(seat.user_id == user.pk for seat in game.seats.all()),
            }
            for number, game in enumerate(page, page.start_index())
        ],
        "has_played": has_played,
        "link": link_to(request, match.get_absolute_url()),
    }
    if is_there:
        context["room"] = match.room
        if match.is_complete and not game_under_way(match.room):
            context["seed"] = next_seed(match.room).sealed
    return render(request, "friends/scoreboard.html", context)


def _subtitle(match: Match) -> str:
    count = match.deals_played
    deals = ngettext("%(deals)s deal", "%(deals)s deals", count) % {"deals": count}
    return deals + " · " + _("Not finished") if match.length and not match.is_complete else deals


def _row(rank: int | None, standing: Standing) -> Row:
    portrait, total = standing.place.portrait if standing.place else "panda", standing.total
    note = _("won %(wins)s of %(played)s") % {"wins": standing.wins, "played": standing.played}
    tone = "gain" if total > 0 else "loss" if total else ""
    return Row(rank, portrait, str(standing), note if rank else "", signed(total), tone)


@require_POST
def share(request: HttpRequest, slug: str) -> HttpResponse:
    match = get_object_or_404(Match, slug=slug)
    if not _has_played(request, match):
        raise RefusalError(_("Only those who played this game can do that."), 403)
    return switch_sharing(request, match)
