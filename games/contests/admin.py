"""Shows contests and their entrants in the admin. It shows no deal and no score."""

from django.contrib import admin
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _

from games.tables.admin import ReadOnlyAdmin

from .models import Contest, Entrant


@admin.register(Contest)
class ContestAdmin(ReadOnlyAdmin):
    list_display = ("name", "form", "length", "mode", "created_at", "ends_at")
    fields = (*list_display, "people")
    list_filter = ["form", "created_at"]
    search_fields = ["name", "=slug", "entrants__nickname"]
    search_help_text = _("Search by its name, or by a nickname in it.")

    @admin.display(description=_("Entrants"))
    def people(self, contest: Contest) -> str:
        def row(one: Entrant) -> tuple[object, ...]:
            role = _("Removed") if one.is_removed else _("Organiser") if one.is_organiser else ""
            return one, one.user or "–", role

        entrants = contest.entrants.select_related("user")
        return format_html_join("", "{} ({}) {}<br>", map(row, entrants))
