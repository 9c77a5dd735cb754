"""The rating's page, and the line that a result gets from it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.html import escape
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django_htmx.http import HTMX_STOP_POLLING

from accounts.guests import known_user
from games.models import Game
from games.tables.display.charts import score_chart

from .. import ratings
from ..models import RatedGame
from ..wording.form import form_in_words


@never_cache
def rating(request: HttpRequest) -> HttpResponse:
    games = list(
        ratings.rated_games(known_user(request)).values_list("form", "share", "as_landlord")
    )
    roles = {
        _("In both roles"): (True, False),
        _("As landlord"): (True,),
        _("As peasant"): (False,),
    }
    courses = []
    for title, kept in roles.items():
        course = list(ratings.course((form, share) for form, share, role in games if role in kept))
        values = [one.value for one in course]
        chart = score_chart(values, baseline=values[0]) if len(set(values)) > 1 else None
        courses.append({"title": title, "rating": course[-1], "chart": chart})
    context = {"rating": courses[0]["rating"], "courses": courses, "ranks": ratings.RANKS.items()}
    return render(request, "coach/rating.html", context)


@never_cache
def how_played(request: HttpRequest, slug: str) -> HttpResponse:
    """A result asks until its game has been rated."""
    game, user = get_object_or_404(Game, slug=slug), known_user(request)
    rated = RatedGame.objects.filter(game=game, user=user).first() if user else None
    if rated is None:
        text = _("Games without a shuffle are not rated") if game.clumped else ""
    elif rated.due_at:
        return HttpResponse(escape(_("Rating your play…")))
    else:
        text = form_in_words(rated)
    return HttpResponse(escape(text), status=HTMX_STOP_POLLING)
