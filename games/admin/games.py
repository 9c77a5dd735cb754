from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from accounts import search
from accounts.guests import known_user
from games.models import Game, Seat
from games.tables.display.people import account_name
from games.tables.kinds import kind_of

from .gamelog import game_log
from .readonly import ReadOnlyAdmin


@admin.register(Game)
class GameAdmin(ReadOnlyAdmin):
    list_display = [
        "slug",
        "started_at",
        "players",
        "kind",
        "tier",
        "mode",
        "doubling",
        "clumped",
        "outcome",
        "multiplier",
    ]
    list_filter = ["tier", "mode", "doubling", "clumped", "outcome", "kind", "started_at"]
    date_hierarchy = "started_at"
    search_fields = ["slug"]
    search_help_text = search.HELP
    fields = ["started_at", "kind", "tier", "mode", "doubling", "clumped", "outcome"]
    change_form_template = "admin/game_log.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return super().get_queryset(request).prefetch_related("seats__user")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Game], search_term: str
    ) -> tuple[QuerySet[Game], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        nickname = "nickname__icontains" if search.is_partial(term) else "nickname__iexact"
        named = Q(user__in=search.users_called(term)) | Q(**{nickname: search.bare(term)})
        seats = Seat.objects.filter(named)
        return queryset.filter(Q(pk__in=seats.values("game")) | Q(slug=term)), False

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
