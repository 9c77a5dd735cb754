from django.contrib import admin

from games.models import LedgerEntry

from .readonly import ReadOnlyAdmin


@admin.register(LedgerEntry)
class LedgerAdmin(ReadOnlyAdmin):
    list_display = ["at", "user", "season", "game", "change", "balance"]
    fields = ["at", "user", "season", "game", "change", "balance"]
    list_select_related = ["user", "game"]
    list_filter = ["at"]
    search_fields = ["user__username", "=game__slug"]
