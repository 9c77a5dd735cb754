"""Shows games and the ledger in the admin, where neither can be changed."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.views.main import ChangeList
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from accounts import search
from accounts.guests import known_user
from games.models import Game, Seat
from games.scores.models import LedgerEntry
from games.tables.kinds import kind_of
from games.tables.occupants import account_name

from .gamelog import game_log

SET_UP = ("kind", "tier", "mode", "doubling", "clumped")


class ReadOnlyAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    show_full_result_count = False
    search_help_text = search.HELP

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Allow only the listed filters, as ?server_seed__gt= would otherwise spell out a seed."""
        field, _, test = lookup.partition("__")
        return field in self.list_filter and test in ("exact", "gte", "lt", "year", "month", "day")

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        try:
            return super().get_changelist_instance(request)
        except (OverflowError, ValueError) as error:  # a date at the edge of the calendar
            raise IncorrectLookupParameters(error) from error


@admin.register(Game)
class GameAdmin(ReadOnlyAdmin):
    fields = ["started_at", *SET_UP, "outcome"]
    list_display = ["slug", "started_at", "players", *SET_UP, "outcome", "multiplier"]
    list_filter = ["tier", "mode", "doubling", "clumped", "outcome", "kind", "started_at"]
    date_hierarchy = "started_at"
    search_fields = ["slug"]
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


@admin.register(LedgerEntry)
class LedgerAdmin(ReadOnlyAdmin):
    list_display = fields = ("at", "user", "season", "game", "change", "balance")
    list_select_related = ["user", "game"]
    list_filter = ["at", "doubling", "clumped"]
    search_fields = ["game__slug"]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[LedgerEntry], search_term: str
    ) -> tuple[QuerySet[LedgerEntry], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        return queryset.filter(Q(user__in=search.users_called(term)) | Q(game__slug=term)), False
