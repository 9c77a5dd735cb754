"""The socket's life: admission, messages, news from the group, and a clean end."""

import asyncio
import logging
import random
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import Any

from channels.consumer import get_handler_name
from channels.db import database_sync_to_async
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django import db
from django.utils import translation
from django.utils.translation import gettext as _
from redis import RedisError

from accounts.sockets import user_group
from ddzsite.common.news import announce
from games.display.parts import part
from games.display.people import PHRASES
from games.engine.errors import MalformedError
from games.friends.membership import note_presence
from games.tables import presence
from games.tables.capacity import capacity
from games.tables.table import Table

from . import commands
from .admission import Close, TurnedAwayError, is_same_origin, language_of, own_seat
from .answers import answer, notice
from .attendant import attend
from .live_table import LiveTable, load_table

logger = logging.getLogger(__name__)
LOOK_AGAIN = 240  # seconds: news can be lost, so the session and the table are read anyway


class TableConsumer(AsyncWebsocketConsumer):
    live: LiveTable | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels calls no `disconnect` after an exception or a shutdown, so the stack cleans up.
        async with AsyncExitStack() as self.cleanup:
            try:
                await super().__call__(scope, receive, send)
            except RedisError as error:
                logger.warning("a socket was turned away, as Redis is unreachable: %r", error)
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
        translation.activate(language_of(self.scope))
        seat = await database_sync_to_async(own_seat)(self.scope)
        assert seat.user_id
        if not capacity.admit(seat.user_id):
            raise TurnedAwayError(Close.TOO_MANY_TABS)
        self.cleanup.callback(capacity.release, seat.user_id)
        # Listen before reading, so that no move falls between the two.
        for group in (Table.group_of(seat.game_id), user_group(seat.user_id)):
            await self.channel_layer.group_add(group, self.channel_name)
            self.cleanup.push_async_callback(self._leave_group, group)
        table = await load_table(seat.game_id)
        self.messages = commands.Allowance(rate=30, burst=90)
        self.phrases = commands.Allowance(rate=0.2, burst=3)
        self.live = live = LiveTable(table, seat.index, self.channel_name, self.send)
        if table.game.room:
            await live.alter(presence.arrive, table, seat)
        await live.draw()
        for job in (attend, self._watch):
            self.cleanup.callback(asyncio.create_task(self._run(job, live)).cancel)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if (live := self.live) is None:
            return
        if not self.messages.spend():
            raise TurnedAwayError(Close.TOO_FAST)
        try:
            command = commands.parse(text_data)
        except MalformedError as error:
            reply = notice(_("That command could not be read (%(why)s)") % {"why": error})
            await live.show("reply", reply)
            return
        if isinstance(command, commands.AskHints) and not self.messages.spend(3):  # they cost more
            raise TurnedAwayError(Close.TOO_FAST)
        if isinstance(command, commands.Say) and not self.phrases.spend():
            await live.show("reply", notice(_("Not so fast: wait a moment to speak again")))
        elif outcome := await answer(live, command):
            await live.show("reply", outcome)

    async def disconnect(self, code: int) -> None:
        await self._depart(said_goodbye=True)

    async def _depart(self, *, said_goodbye: bool) -> None:
        live, self.live = self.live, None
        if said_goodbye and live and live.table.game.room:
            with suppress(db.Error):
                await database_sync_to_async(presence.depart)(live.seat)
                await announce(live.table.group)

    async def changed(self, news: dict[str, Any]) -> None:
        """The game or the account has changed. A move's news names the ply that it led to."""
        if (live := self.live) is None:
            return
        if news.get("ply") is None:
            await self._look_again(live)
        elif news["ply"] > live.table.ply:
            await live.reload()

    async def said(self, news: dict[str, Any]) -> None:
        if live := self.live:
            phrase = part("phrase", text=str(PHRASES[news["phrase"]]))
            await live.show(f"phrase_{live.scene.place(news['seat'])}", phrase)

    async def _look_again(self, live: LiveTable) -> None:
        seat = await database_sync_to_async(own_seat)(self.scope)
        if live.table.game.room and seat.seen_at is None:  # another tab of ours has closed
            await live.alter(presence.keep_alive, seat)
        await live.reload()

    async def _watch(self, live: LiveTable) -> None:
        while True:
            # A tab left open on a result is no sign of life: its player must not stay the host.
            room = live.table.game.room if live.table.state.turn is not None else None
            await asyncio.sleep(presence.HEARTBEAT if room else LOOK_AGAIN * random.uniform(0.5, 1))
            if room:
                await database_sync_to_async(presence.keep_alive)(live.seat)
                await database_sync_to_async(note_presence)(live.seat.user_id)
            await self._look_again(live)

    async def _run(
        self, job: Callable[[LiveTable], Coroutine[None, None, None]], live: LiveTable
    ) -> None:
        async with self._guarded():
            await job(live)

    @asynccontextmanager
    async def _guarded(self) -> AsyncIterator[None]:
        """Any failure closes the socket. The page then reconnects, and the log has the game."""
        game = self.scope["url_route"]["kwargs"]["slug"]
        try:
            yield
            return
        except StopConsumer:
            raise
        except TurnedAwayError as refusal:
            code = refusal.code
        except (db.OperationalError, db.InterfaceError, RedisError) as error:
            logger.warning("game %s: a service is unreachable: %r", game, error)
            code = Close.TRY_AGAIN
        except Exception:
            logger.exception("game %s: the socket failed", game)
            code = Close.TRY_AGAIN
        await self._depart(said_goodbye=code != Close.TRY_AGAIN)
        await self.close(code.value)

    async def _leave_group(self, group: str) -> None:
        with suppress(RedisError):
            await self.channel_layer.group_discard(group, self.channel_name)
