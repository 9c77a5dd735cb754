from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.guests import current_user, known_user
from ddzsite.common.limits import Limit
from ddzsite.common.refusals import RefusalError
from games.models import Game, Player
from games.scores import statistics
from games.tables.display.charts import score_chart
from games.tables.kinds import listed_kinds, multiplayer_kinds
from games.tables.records import record_lines

from .entries import entries

DOWNLOADS = Limit("archives by user", 10, 10)
GAMES_A_PAGE = 20


@never_cache
def history(request: HttpRequest) -> HttpResponse:
    user = known_user(request)
    if user is None:
        return render(request, "history/games.html")
    kinds = listed_kinds()
    seats = user.seats.filter(change__isnull=False, game__kind__in=kinds).order_by("-game_id")
    under_way = Game.objects.under_way_for(user).filter(kind__in=kinds)
    pages = Paginator(seats.prefetch_related("game__match", "game__seats"), GAMES_A_PAGE)
    page = pages.get_page(request.GET.get("page"))
    until = seats[page.start_index() - 2].game.started_at if page.has_previous() else None
    context = {
        "page": page,
        "entries": entries(user, list(page), until) if page else [],
        "under_way": [] if page.has_previous() else under_way[:GAMES_A_PAGE],
    }
    return render(request, "history/games.html", context)


@never_cache
def stats(request: HttpRequest) -> HttpResponse:
    player = Player.of(known_user(request))
    records, run = statistics.by_tier(player), statistics.run_of(player)
    context = {
        "player": player,
        "records": records,
        "by_rules": statistics.by_rules(player),
        "run": run,
        "chart": score_chart(run.scores),
        "bombs": sum(record.bombs for record in records),
        "springs": sum(record.springs for record in records),
    }
    return render(request, "history/statistics.html", context)


@never_cache
@login_required
def download_all(request: HttpRequest) -> StreamingHttpResponse:
    """Stream the player's finished games, one record a line, as `verify` reads them."""
    user, language = current_user(request), translation.get_language()
    listed = Game.objects.filter(kind__in=listed_kinds())
    games = listed.filter(seats__user=user, landlord__isnull=False)
    # Other tables may still be playing a shared deal's cards.
    games = games.exclude(kind__in=multiplayer_kinds(), shared_deal__opens_at__gt=timezone.now())
    if not games.exists():
        raise RefusalError(_("You have no finished game to download yet."))
    DOWNLOADS.spend(user.pk)
    return StreamingHttpResponse(
        record_lines(games, language),
        content_type="application/jsonl",
        headers={"Content-Disposition": 'attachment; filename="ddz-games.jsonl"'},
    )
