"""Serves the socket over which a page's panels of a room are kept up to date."""

from functools import partial

from channels.db import database_sync_to_async

from accounts.sockets import session_user, user_group
from ddzsite.common.broadcast import Event, subscribe, unsubscribe
from ddzsite.common.panels import PanelConnection
from ddzsite.common.sockets import Close, TurnedAwayError
from games.tables.presence import note_heartbeat

from .display import RoomState, draw_panel
from .models import Room
from .rooms import room_group


class RoomConsumer(PanelConnection[RoomState]):
    """Admits anyone who has the room's link, as its invitation does."""

    is_member = False

    async def admit(self) -> None:
        rooms = Room.objects.filter(slug=self.scope["url_route"]["kwargs"]["slug"])
        if (room := await database_sync_to_async(rooms.last)()) is None:
            raise TurnedAwayError(Close.NOT_YOURS)
        self.user_id = await self._identify()
        if self.user_id:
            self.cleanup.callback(unsubscribe, user_group(self.user_id), self._user_changed)
            await subscribe(user_group(self.user_id), self._user_changed)
        await self.follow(room_group(room.pk), partial(RoomState, room.pk))

    async def handle(self, text: str | None) -> None:
        await super().handle(text)
        if self.user_id and self.is_member:
            note_heartbeat(self.user_id)

    def draw(self, state: RoomState, panel: str, subject: str) -> str:
        self.is_member = self.user_id in state.members
        return draw_panel(state, self.user_id, panel, subject)

    async def check_session(self) -> None:
        if await self._identify() != self.user_id:
            raise TurnedAwayError(Close.TRY_AGAIN)  # it comes back with the browser's new cookie

    async def _identify(self) -> int | None:
        user = await database_sync_to_async(session_user)(self.scope["cookies"])
        return user.pk if user else None

    async def _user_changed(self, event: Event) -> None:
        await self.guarded(self.check_session())
