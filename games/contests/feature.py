"""Plugs contests into the site."""

from typing import Any

from django.dispatch import receiver
from django.http import HttpRequest

from accounts.events import guest_merged, user_deleted
from accounts.guests import known_user
from ddzsite.common.slots import fill_slot
from ddzsite.common.tasks import run_beside_server
from games.events import auditing, exporting, game_ended, tidying
from games.models import GameKind
from games.tables.kinds import KINDS
from games.tables.presence import presence_changed

from . import identity, tries, upkeep
from .contests import advance_soon, tell_pages
from .kind import OWN_TIME, TOGETHER
from .models import Contest
from .scheduler import keep_advancing

IN_LOBBY = 3  # of a user's unfinished contests


def lobby_context(request: HttpRequest) -> dict[str, Any]:
    if (user := known_user(request)) is None:
        return {"contests": ()}
    return {"contests": Contest.objects.entered_by(user).unfinished()[:IN_LOBBY]}


def notice_context(request: HttpRequest) -> dict[str, Any]:
    """Return the contest that may call the user to a table, and the game that already has."""
    # A request that was refused before its session was read has no user.
    if not hasattr(request, "user") or (user := known_user(request)) is None:
        return {}
    playing = user.entrants.filter(
        contest__in=Contest.objects.live(), is_removed=False, sits_out=False
    )
    entrant = playing.select_related("contest").order_by("contest__round", "pk").last()
    if entrant is None:
        return {}
    game = entrant.tries.filter(ended_at=None).values_list("seat__game__slug", flat=True).first()
    return {"calling_contest": entrant.contest, "calling_game": game or ""}


KINDS[GameKind.CONTEST], KINDS[GameKind.TOGETHER] = OWN_TIME, TOGETHER
fill_slot("lobby_under_way", "contests/entered.html", lobby_context)
fill_slot("lobby_together", "contests/in_lobby.html", order=4)
fill_slot("every_page", "contests/on_every_page.html", notice_context)
fill_slot("help", "contests/help.html")
run_beside_server(keep_advancing)
game_ended.connect(tries.record_end, sender=GameKind.CONTEST)
game_ended.connect(tries.record_end, sender=GameKind.TOGETHER)
guest_merged.connect(identity.carry_over)
user_deleted.connect(identity.forget)
exporting.connect(identity.export)
auditing.connect(upkeep.differences)
tidying.connect(upkeep.tidy)


@receiver(presence_changed)
def follow_presence(user_ids: set[int], **event: Any) -> None:
    """Have autopilot play for those who have gone, and start any round that waited for someone."""
    contests = Contest.objects.live().filter(entrants__user__in=user_ids)
    for contest in contests.distinct():
        seats = tries.seats_in_play().filter(contest_try__deal__contest=contest, autopilot=False)
        tries.start_autopilot(seats.filter(user__presence__away_since__isnull=False))
        tell_pages(contest.pk)
        if contest.next_round_at:
            advance_soon(contest.pk)
