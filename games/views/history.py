import json
from collections.abc import AsyncIterator

from asgiref.sync import sync_to_async
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.utils import translation
from django.views.decorators.cache import never_cache

from accounts.guests import current_user, known_user
from games.display.charts import score_chart
from games.display.records import record_of
from games.models import Game, Seat
from games.scores import ledger, statistics
from games.tables.table import Table

from .limits import DOWNLOADS

GAMES_A_PAGE = 20
GAMES_A_CHUNK = 100


@never_cache
def history(request: HttpRequest) -> HttpResponse:
    user = known_user(request)
    seats = user.seats.filter(change__isnull=False) if user else Seat.objects.none()
    pages = Paginator(seats.order_by("-game_id").prefetch_related("game"), GAMES_A_PAGE)
    return render(request, "history/games.html", {"page": pages.get_page(request.GET.get("page"))})


@never_cache
def stats(request: HttpRequest) -> HttpResponse:
    player = ledger.player_of(known_user(request))
    records, run = statistics.by_tier(player), statistics.run_of(player)
    context = {
        "player": player,
        "records": records,
        "run": run,
        "chart": score_chart(run.scores),
        "bombs": sum(record.bombs for record in records),
        "springs": sum(record.springs for record in records),
    }
    return render(request, "history/statistics.html", context)


@never_cache
@login_required
def download_all(request: HttpRequest) -> StreamingHttpResponse:
    """One record a line, as `verify` reads them."""
    user, language = current_user(request), translation.get_language()
    DOWNLOADS.spend(user.pk)
    games = Game.objects.filter(seats__user=user, landlord__isnull=False).order_by("pk")

    @translation.override(language)
    def chunk_after(last: int) -> tuple[int, str]:
        lines = []
        for game in games.filter(pk__gt=last).prefetch_related("actions", "seats__user")[
            :GAMES_A_CHUNK
        ]:
            table = Table.from_log(game, tuple(game.seats.all()), list(game.actions.all()))
            lines.append(json.dumps(record_of(table), ensure_ascii=False) + "\n")
            last = game.pk
        return last, "".join(lines)

    async def chunks() -> AsyncIterator[str]:
        last = 0
        while (chunk := await sync_to_async(chunk_after)(last))[1]:
            last, text = chunk
            yield text

    return StreamingHttpResponse(
        chunks(),
        content_type="application/jsonl",
        headers={"Content-Disposition": 'attachment; filename="ddz-games.jsonl"'},
    )
