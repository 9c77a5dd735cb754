from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from accounts import search
from games.scores.models import LedgerEntry

from .readonly import ReadOnlyAdmin


@admin.register(LedgerEntry)
class LedgerAdmin(ReadOnlyAdmin):
    list_display = ["at", "user", "season", "game", "change", "balance"]
    fields = ["at", "user", "season", "game", "change", "balance"]
    list_select_related = ["user", "game"]
    list_filter = ["at", "doubling", "clumped"]
    search_fields = ["game__slug"]
    search_help_text = search.HELP

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[LedgerEntry], search_term: str
    ) -> tuple[QuerySet[LedgerEntry], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        return queryset.filter(Q(user__in=search.users_called(term)) | Q(game__slug=term)), False
