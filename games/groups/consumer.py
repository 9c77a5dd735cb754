"""Serves the socket over which a group's pages are kept up to date."""

from abc import abstractmethod
from collections.abc import Callable

from channels.db import database_sync_to_async

from accounts.sockets import session_user, user_group
from ddzsite.common.broadcast import Event, subscribe, unsubscribe
from ddzsite.common.panels import PanelConnection, State
from ddzsite.common.sockets import Close, TurnedAwayError
from games.tables.presence import note_heartbeat


class GroupConsumer(PanelConnection[State]):
    """Admits anyone who has a group's link. `draw` decides what each of them is shown."""

    needs_presence = False  # whether this client's heartbeats show its user as online

    @abstractmethod
    def find(self, slug: str) -> tuple[str, Callable[[], State]] | None:
        """Return the name of a group's events and the loader of its state, or None to refuse."""

    async def admit(self) -> None:
        self.user_id = await self._identify()
        found = await self._find()
        if self.user_id:
            self.cleanup.callback(unsubscribe, user_group(self.user_id), self._user_changed)
            await subscribe(user_group(self.user_id), self._user_changed)
        await self.follow(*found)

    async def handle(self, text: str | None) -> None:
        await super().handle(text)
        if self.user_id and self.needs_presence:
            note_heartbeat(self.user_id)

    async def check_session(self) -> None:
        if await self._identify() != self.user_id:
            raise TurnedAwayError(Close.TRY_AGAIN)  # it comes back with the browser's new cookie
        await self._find()  # they may have lost the right to see the group

    async def _find(self) -> tuple[str, Callable[[], State]]:
        found = await database_sync_to_async(self.find)(self.scope["url_route"]["kwargs"]["slug"])
        if found is None:
            raise TurnedAwayError(Close.NOT_YOURS)
        return found

    async def _identify(self) -> int | None:
        user = await database_sync_to_async(session_user)(self.scope["cookies"])
        return user.pk if user else None

    async def _user_changed(self, event: Event) -> None:
        await self.guarded(self.check_session())
