"""Says in one line what is new in a member's clubs."""

from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from games.groups.models import PlaceRequest

from .display import contests_of, installed, open_tables
from .membership import ClubPlaces
from .models import Club, ClubScore


class News(NamedTuple):
    urgency: int
    club: Club
    line: str


def news_for(user: User | None) -> list[News]:
    """Return a line for each of the user's clubs, the most pressing first."""
    clubs = Club.objects.filter(members__user=user).order_by("pk") if user else ()
    return sorted((_news_of(club, user) for club in clubs if user), key=lambda one: -one.urgency)


def _news_of(club: Club, user: User) -> News:
    has = installed()
    is_asked = PlaceRequest.objects.filter(group=club.group, is_refused=False).exists()
    if is_asked and (question := ClubPlaces(club).context(user.pk)["question"]):
        return News(4, club, _("%(name)s asks for their old place") % question)
    if has["friends"] and (room := open_tables(club).last()):
        return News(3, club, _("%(name)s has a table open") % {"name": room.host()})
    if has["contests"] and (contest := contests_of(club).unfinished().first()):
        return News(2, club, _("Contest: %(name)s") % {"name": contest})
    today = ClubScore.objects.filter(member__club=club, deal__day=timezone.localdate())
    if players := today.values("member").distinct().count():
        line = ngettext("%(players)s has played today", "%(players)s have played today", players)
        return News(1, club, line % {"players": players})
    return News(0, club, _("Nobody has played today yet"))
