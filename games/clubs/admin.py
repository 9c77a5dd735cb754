"""Shows clubs and their members in the admin."""

from django.contrib import admin
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _

from games.tables.admin import ReadOnlyAdmin

from .models import Club


@admin.register(Club)
class ClubAdmin(ReadOnlyAdmin):
    list_display = ["name", "created_at"]
    fields = ["name", "created_at", "people"]
    list_filter = ["created_at"]
    search_fields = ["name", "=slug", "members__nickname"]
    search_help_text = _("Search by its name, or by a nickname in it.")

    @admin.display(description=_("Members"))
    def people(self, club: Club) -> str:
        members = club.members.select_related("user")
        rows = ((one, one.user, _("Club owner") if one.is_owner else "") for one in members)
        return format_html_join("", "{} ({}) {}<br>", rows)
