"""Shows games and the ledger in the admin, where neither can be changed."""

from datetime import timedelta
from typing import Any

from django.contrib import admin
from django.db.models import Max, Min, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import search
from accounts.guests import known_user
from games.engine.rules import ALL_HOUSE_RULES
from games.models import Game, GameKind, Seat, SharedDeal
from games.scores.models import LedgerEntry
from games.tables.admin import ReadOnlyAdmin
from games.tables.kinds import kind_of
from games.tables.occupants import account_name

from .gamelog import game_log

SET_UP = ("kind", "tier", "mode", *ALL_HOUSE_RULES)


class DatedGames(QuerySet[Game]):
    def datetimes(self, field_name: str, kind: str, *args: Any, **kwargs: Any) -> Any:
        """Return each year, month or day from the first game to the last, for the list's links.

        Django's own leaves out those without a game, but converts every row's time to find them.
        """
        span = self.aggregate(first=Min(field_name), last=Max(field_name))
        if span["first"] is None:
            return []
        first, last = (timezone.localdate(span[end]) for end in ("first", "last"))
        days = (first + timedelta(n) for n in range((last - first).days + 1))
        start = {"year": {"month": 1, "day": 1}, "month": {"day": 1}, "day": {}}[kind]
        return sorted({day.replace(**start) for day in days})


@admin.register(Game)
class GameAdmin(ReadOnlyAdmin):
    fields = ["started_at", *SET_UP, "outcome"]
    list_display = ["slug", "started_at", "players", *SET_UP, "outcome", "multiplier"]
    list_filter = ["tier", "mode", *ALL_HOUSE_RULES, "outcome", "kind", "started_at"]
    date_hierarchy = "started_at"
    search_fields = ["slug"]
    change_form_template = "admin/game_log.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        """Leave out a contest's games until their deal opens, as the list shows their results."""
        closed = SharedDeal.objects.filter(opens_at__gt=timezone.now())
        contests = GameKind.CONTEST, GameKind.TOGETHER
        games = DatedGames(Game).exclude(kind__in=contests, shared_deal__in=closed)
        return games.prefetch_related("seats__user")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Game], search_term: str
    ) -> tuple[QuerySet[Game], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        nickname = "nickname__icontains" if search.is_partial(term) else "nickname__iexact"
        # Each of the three has an index to itself. A contest's nicknames are searched with it.
        by_account = Seat.objects.filter(user__in=search.users_called(term)).values("game")
        by_nickname = Game.objects.filter(room__gt=0, **{f"seats__{nickname}": search.bare(term)})
        by_slug = Game.objects.filter(slug=term).values("pk")
        found = by_account.order_by().union(by_nickname.values("pk"), by_slug, all=True)
        return queryset.filter(pk__in=found), False

    @admin.display(description=_("players"))
    def players(self, game: Game) -> str:
        people = [seat for seat in game.seats.all() if seat.was_dealt_to_a_person]
        return ", ".join(seat.nickname or account_name(seat) for seat in people)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context["log"] = game_log(context["original"], known_user(request))
        context["has_replay"] = kind_of(context["original"]).access.is_listed
        return super().render_change_form(request, context, *args, **kwargs)


@admin.register(LedgerEntry)
class LedgerAdmin(ReadOnlyAdmin):
    list_display = fields = ("at", "user", "season", "game", "change", "balance")
    list_select_related = ["user", "game"]
    list_filter = ["at", *ALL_HOUSE_RULES]
    search_fields = ["game__slug"]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[LedgerEntry], search_term: str
    ) -> tuple[QuerySet[LedgerEntry], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        return queryset.filter(Q(user__in=search.users_called(term)) | Q(game__slug=term)), False
