"""Lets someone who has lost their browser ask for their old place, and the organiser answer."""

from collections.abc import Iterable
from datetime import datetime, time, timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.sockets import user_group
from ddzsite.common.broadcast import announce_on_commit
from games.groups.old_places import OldPlaces, choose_answerer
from games.tables.presence import away_since

from . import entering, tries
from .contests import contest_group, locked, require_not_over, tell_pages
from .models import Contest, Entrant

GONE_AFTER = timedelta(minutes=5)  # since they were last seen


class ContestPlaces(OldPlaces[Entrant]):
    def __init__(self, contest: Contest, entrants: Iterable[Entrant]) -> None:
        self.contest = contest
        self.entrants = [one for one in entrants if one.user_id and not one.is_removed]
        if not contest.is_together:  # nobody need be online, so an answer may take long
            self.lasts = timedelta(days=1)
        claimable = (
            one for one in self.entrants if not contest.is_together or away_since(one.user)
        )
        super().__init__(contest_group(contest.pk), claimable)

    def answerer(self, place: Entrant) -> Entrant | None:
        return choose_answerer(
            place,
            self.entrants,
            runs_it=lambda one: one.is_organiser,
            has_gone=lambda one: timezone.now() - self._last_seen(one) > GONE_AFTER,
            knows_them=lambda one: one.joined_at <= self._last_seen(place),
        )

    def move(self, place: Entrant, user: User) -> None:
        if self.contest.entrants.filter(user=user).exists():  # they have entered since asking
            return
        announce_on_commit(user_group(place.user_id or 0))
        place.user = user
        place.save(update_fields=["user"])
        tries.give_hands_to_user(place)
        entering.welcome(self.contest, user.pk)

    def _last_seen(self, entrant: Entrant) -> datetime:
        """Return when an entrant went offline or, in their own time, stopped visiting daily."""
        assert entrant.user
        if self.contest.is_together:
            return away_since(entrant.user) or timezone.now()
        return timezone.make_aware(datetime.combine(entrant.user.last_seen + timedelta(2), time()))


@transaction.atomic
def ask(contest: Contest, user: User, nickname: str) -> None:
    contest = locked(contest.pk)
    require_not_over(contest)
    if own := contest.entrants.filter(user=user).first():
        entering.require_not_removed(own)
    else:
        _places(contest).ask(user, nickname)
        tell_pages(contest.pk)


@transaction.atomic
def answer(contest: Contest, user: User, request_id: int, *, agrees: bool) -> None:
    _places(locked(contest.pk)).answer(user, request_id, agrees=agrees)
    tell_pages(contest.pk)


def _places(contest: Contest) -> ContestPlaces:
    return ContestPlaces(contest, contest.entrants.select_related("user__presence"))
