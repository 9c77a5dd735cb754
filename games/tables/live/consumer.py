"""A page's socket: admission, commands, signs of life, and a clean end."""

import asyncio
import random
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from itertools import count
from typing import Any

from channels.consumer import get_handler_name
from channels.db import database_sync_to_async
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.utils import translation
from django.utils.translation import gettext as _
from redis import RedisError

from accounts.sockets import user_group
from ddzsite.common.failures import log_failure
from ddzsite.common.tasks import start_tasks
from games.engine.errors import MalformedError

from ..capacity import capacity
from ..display.parts import swap
from ..moves import set_autopilot
from . import commands
from .admission import Close, TurnedAwayError, identify, is_same_origin, language_of
from .answers import answer, notice
from .audience import Viewpoint
from .live_table import LiveTable

# A page that hasn't spoken between two pings is gone. It does the same if it hears none for 9 s.
PING_SECONDS = 4
PINGS_A_SESSION_CHECK = 60  # news of a sign-out can be lost, so the session is read anyway


class TableConsumer(AsyncWebsocketConsumer):
    live: LiveTable | None = None
    was_heard = True

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels calls no `disconnect` after an exception or a shutdown, so the stack cleans up.
        async with AsyncExitStack() as self.cleanup:
            self.cleanup.callback(self._leave_table)
            try:
                await super().__call__(scope, receive, send)
            except RedisError as error:
                log_failure("a new socket", error)
                await send({"type": "websocket.close", "code": Close.TRY_AGAIN.value})

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels' own first waits for the database thread, which most messages don't need.
        async with self._guarded():
            await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        if not is_same_origin(self.scope):
            await self.close()
            return
        await self.accept()  # a code can only be given to an accepted socket
        start_tasks()
        self.visitor = visitor = await database_sync_to_async(identify)(self.scope)
        self.viewpoint = Viewpoint(visitor.seat, language_of(self.scope))
        translation.activate(self.viewpoint.language)
        if not capacity.admit(visitor.user_id):
            raise TurnedAwayError(Close.TOO_MANY_TABS)
        self.cleanup.callback(capacity.release, visitor.user_id)
        await self.channel_layer.group_add(user_group(visitor.user_id), self.channel_name)
        self.cleanup.push_async_callback(self._leave_group, user_group(visitor.user_id))
        self.allowance = commands.Allowance(rate=30, burst=90)
        self.live = live = await LiveTable.hold(visitor.game_id)
        self._note_heartbeat()
        # Its player is back. One who chose autopilot may not be.
        if visitor.seat is not None and live.table.seats[visitor.seat].timed_out:
            await live.alter(set_autopilot, live.table.seats[visitor.seat], on=False)
        await live.admit(self, self.viewpoint)
        self.cleanup.callback(asyncio.create_task(self._keep_pinging()).cancel)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if (live := self.live) is None:
            return
        self.was_heard = True
        self._note_heartbeat()
        if not self.allowance.spend():
            raise TurnedAwayError(Close.TOO_FAST)
        try:
            command = commands.parse(text_data)
        except MalformedError as error:
            text = _("That command could not be read (%(why)s)") % {"why": error}
            await self.show(swap("reply", notice(text)))
            return
        if isinstance(command, commands.AskHints) and not self.allowance.spend(3):  # they cost more
            raise TurnedAwayError(Close.TOO_FAST)
        if isinstance(command, commands.AskMoves):
            await self.show(swap("moves", live.audiences[self.viewpoint].scene(live.table).moves()))
        elif reply := await answer(live, self.visitor, command):
            await self.show(swap("reply", reply))

    async def changed(self, news: dict[str, Any]) -> None:
        """News of the account: a setting, a sign-out, or the loss of a seat."""
        await self._check_session()
        if self.live:
            await self.live.reload()

    async def show(self, html: str) -> None:
        await self.send(html)

    async def turn_away(self, code: Close) -> None:
        self._leave_table()
        await self.close(code.value)

    async def _keep_pinging(self) -> None:
        async with self._guarded():
            for pings in count(random.randrange(PINGS_A_SESSION_CHECK)):
                await asyncio.sleep(PING_SECONDS)
                if not self.was_heard:
                    raise TurnedAwayError(Close.TRY_AGAIN)
                self.was_heard = False
                await self.send("ping")
                if not pings % PINGS_A_SESSION_CHECK:
                    await self._check_session()

    def _note_heartbeat(self) -> None:
        if self.live and (multiplayer := self.live.table.kind.multiplayer):
            multiplayer.heard_from(self.visitor.user_id)

    async def _check_session(self) -> None:
        if self.live and await database_sync_to_async(identify)(self.scope) != self.visitor:
            raise TurnedAwayError(Close.NOT_YOURS)

    @asynccontextmanager
    async def _guarded(self) -> AsyncIterator[None]:
        """Any failure closes the socket. The page then reconnects, and the log has the game."""
        try:
            yield
        except StopConsumer:
            raise
        except TurnedAwayError as refusal:
            await self.turn_away(refusal.code)
        except Exception as error:
            log_failure(f"a socket of game {self.scope['url_route']['kwargs']['slug']}", error)
            await self.turn_away(Close.TRY_AGAIN)

    def _leave_table(self) -> None:
        live, self.live = self.live, None
        if live:
            live.dismiss(self)
            live.release()

    async def _leave_group(self, group: str) -> None:
        with suppress(RedisError):
            await self.channel_layer.group_discard(group, self.channel_name)
