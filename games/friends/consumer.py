"""Serves the socket over which a page's panels of a room are kept up to date."""

from collections.abc import Callable
from functools import partial

from games.groups.consumer import GroupConsumer
from games.tables.presence import note_heartbeat

from .display import RoomState, draw_panel
from .models import Room
from .rooms import room_group


class RoomConsumer(GroupConsumer[RoomState]):
    def find(self, slug: str) -> tuple[str, Callable[[], RoomState]] | None:
        room = Room.objects.filter(slug=slug).last()
        return (room_group(room.pk), partial(RoomState, room.pk)) if room else None

    def draw(self, state: RoomState, panel: str, subject: str) -> str:
        if self.user_id in state.members and not self.needs_presence:
            self.needs_presence = True
            note_heartbeat(self.user_id)  # a page must not go on showing its own reader as away
        return draw_panel(state, self.user_id, panel, subject)
