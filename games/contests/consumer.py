"""Serves the socket over which a page's panels of a contest are kept up to date."""

from collections.abc import Callable
from functools import partial

from accounts.models import User
from ddzsite.common.refusals import RefusalError
from games.groups.consumer import GroupConsumer
from games.tables.presence import note_heartbeat

from .contests import contest_group, contest_visited
from .display import CalledOff, Panels, load_panels
from .models import Contest


class ContestConsumer(GroupConsumer[Panels | CalledOff]):
    def find(self, slug: str) -> tuple[str, Callable[[], Panels | CalledOff]] | None:
        try:
            contest = Contest.objects.get(slug=slug)
            user = User.objects.filter(pk=self.user_id or 0).first()
            contest_visited.send(Contest, contest=contest, user=user)
        except (Contest.DoesNotExist, RefusalError):
            return None
        return contest_group(contest.pk), partial(load_panels, contest.pk)

    def draw(self, state: Panels | CalledOff, panel: str, subject: str) -> str:
        needed, self.needs_presence = self.needs_presence, state.needs_presence(self.user_id)
        if self.user_id and self.needs_presence and not needed:
            note_heartbeat(self.user_id)  # a page must not go on showing its own reader as away
        return state.draw(self.user_id, panel, subject)
