from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from accounts.names import name_key
from games.display.gamelog import game_log
from games.display.people import person_name
from games.models import Game, Seat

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
        "outcome",
        "multiplier",
    ]
    list_filter = ["tier", "mode", "outcome", "kind", "started_at"]
    date_hierarchy = "started_at"
    search_fields = ["slug"]
    search_help_text = _("A player's name, a guest's number, or a game's name")
    fields = ["started_at", "kind", "tier", "mode", "outcome"]
    change_form_template = "admin/game_log.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return super().get_queryset(request).prefetch_related("seats__user")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Game], search_term: str
    ) -> tuple[QuerySet[Game], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        named = Q(user__name_key__contains=name_key(term), user__is_guest=False)
        named |= Q(nickname__icontains=term)
        if (number := term.split()[-1]).isdecimal() and len(number) < 18:
            named |= Q(user=int(number), user__is_guest=True)
        seats = Seat.objects.filter(named)
        return queryset.filter(Q(pk__in=seats.values("game")) | Q(slug=term)), False

    @admin.display(description=_("players"))
    def players(self, game: Game) -> str:
        people = [seat for seat in game.seats.all() if seat.is_person or seat.user]
        return ", ".join(map(person_name, people))

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context["log"] = game_log(context["original"])
        return super().render_change_form(request, context, *args, **kwargs)
