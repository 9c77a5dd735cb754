"""Shows contests and their entrants in the admin. It shows no deal and no score."""

from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from games.tables.admin import ReadOnlyAdmin

from .models import Contest, Entrant


class EntrantInline(admin.TabularInline):  # type: ignore[type-arg]
    model = Entrant
    fields = ["nickname", "user", "joined_at", "is_organiser", "is_removed"]


@admin.register(Contest)
class ContestAdmin(ReadOnlyAdmin):
    list_display = fields = ("name", "form", "length", "mode", "created_at", "ends_at")
    list_filter = ["form", "created_at"]
    search_fields = ["name", "=slug", "entrants__nickname"]
    search_help_text = _("Search by its name, or by a nickname in it.")
    inlines = [EntrantInline]
