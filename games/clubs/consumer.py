"""Serves the socket over which a club's page is kept up to date."""

from collections.abc import Callable
from functools import partial

from games.groups.consumer import GroupConsumer

from .display import ClubState, draw_panel
from .models import Club


class ClubConsumer(GroupConsumer[ClubState]):
    def find(self, slug: str) -> tuple[str, Callable[[], ClubState]] | None:
        self.slug, club = slug, Club.objects.filter(slug=slug).first()
        return (club.group, partial(ClubState, club.pk)) if club else None

    def draw(self, state: ClubState, panel: str, subject: str) -> str:
        return draw_panel(state, self.user_id, panel, self.slug)
