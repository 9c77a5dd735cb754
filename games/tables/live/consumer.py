"""Serves a table's socket: admission, heartbeats, commands, and moving on to the next game."""

import asyncio
import random
import re
import time
from collections.abc import Awaitable
from contextlib import ExitStack
from functools import partial
from typing import Any

from channels.consumer import get_handler_name
from channels.db import database_sync_to_async
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.sockets import user_group
from ddzsite.common.broadcast import Event, subscribe, unsubscribe
from ddzsite.common.failures import log_failure
from ddzsite.common.refusals import RefusalError
from ddzsite.common.tasks import start_tasks
from games.engine.errors import MalformedError
from games.engine.fields import Fields
from games.models import Game

from .. import presence
from ..capacity import capacity
from ..display.live import LiveScene
from ..display.parts import facts, swap
from ..display.snapshot import game_part, snapshot
from ..moves import set_autopilot
from ..seeds import HEX_32, ServerSeed
from ..starting import ALREADY_UNDER_WAY
from . import open_tables
from .admission import Close, TurnedAwayError, Visitor, identify, is_same_origin, language_of
from .audience import Viewpoint
from .commands import carry_out, notice
from .live_table import LiveTable

MOST_BYTES = 1024  # of a command
PING_SECONDS = 4  # a client hears something this often, and reconnects after 9 s of silence
SOLO_SILENCE = 20  # seconds for which a client may say nothing, if nobody waits for its player
SESSION_CHECK = 240  # seconds: the event of a sign-out can be lost, so the session is read anyway


class TokenBucket:
    """Allows `burst` uses at once, and `rate` a second in the long run."""

    def __init__(self, rate: float, burst: int) -> None:
        self.rate, self.burst = rate * settings.RATE_SCALE, burst * settings.RATE_SCALE
        self._tokens, self._at = self.burst, time.monotonic()

    def spend(self, tokens: int = 1) -> None:
        now = time.monotonic()
        self._tokens = min(self.burst, self._tokens + (now - self._at) * self.rate) - tokens
        self._at = now
        if self._tokens < 0:
            raise TurnedAwayError(Close.TOO_FAST)


class TableConsumer(AsyncWebsocketConsumer):
    channel_layer_alias = "none"  # events come through the process's one channel
    live: LiveTable | None = None
    sent_at = heard_at = 0.0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.lock = asyncio.Lock()  # so that an event waits for the command under way
        # Channels calls no `disconnect` after an exception or a shutdown, so the stack cleans up.
        with ExitStack() as self.cleanup:
            self.cleanup.callback(self._leave_table)
            await super().__call__(scope, receive, send)

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels' own first waits for the database thread, which most messages don't need.
        async with self.lock:
            await self._guarded(getattr(self, get_handler_name(message))(message))

    async def connect(self) -> None:
        if not is_same_origin(self.scope):
            await self.close()
            return
        await self.accept()  # a code can only be given to an accepted socket
        start_tasks()
        self.language, self.bucket = language_of(self.scope), TokenBucket(rate=30, burst=90)
        translation.activate(self.language)
        visitor = await self._identify(self.scope["url_route"]["kwargs"]["slug"])
        if not capacity.admit(visitor.user_id):
            raise TurnedAwayError(Close.TOO_MANY_TABS)
        self.cleanup.callback(capacity.release, visitor.user_id)
        self.cleanup.callback(unsubscribe, user_group(visitor.user_id), self._user_changed)
        await subscribe(user_group(visitor.user_id), self._user_changed)
        await self._join_table(visitor)
        self.cleanup.callback(asyncio.create_task(self._keep_pinging()).cancel)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if (live := self.live) is None:
            return
        self._note_heartbeat(live)
        self.bucket.spend()
        try:
            if text_data is None or len(text_data.encode()) > MOST_BYTES:
                raise MalformedError(f"a command is text of at most {MOST_BYTES} bytes")
            await self._answer(live, Fields.from_json(text_data))
        except MalformedError as error:
            text = _("That command could not be read (%(why)s)") % {"why": error}
            await self.send(swap("reply", notice(text)))
        except RefusalError as refusal:
            await self.send(swap("reply", facts(kind="refused")))
            await self._show_notice(refusal)

    async def send(self, *arguments: Any, **keywords: Any) -> None:
        self.sent_at = time.monotonic()
        await super().send(*arguments, **keywords)

    async def turn_away(self, code: Close) -> None:
        await self.close(code.value)
        self._leave_table()

    async def _answer(self, live: LiveTable, command: Fields) -> None:
        match name := command.one("do", str):
            case "pong":
                pass
            case "ping":
                await self.send(swap("reply", facts(kind="pong")))
            case "moves":
                moves = LiveScene(snapshot(live.table, self.visitor.seat)).moves()
                await self.send(swap("moves", moves))
            case "again":
                await self._play_again(live, command.one("seed", str))
            case "open":
                await self._open_next_deal(live, command.one("game", str))
            case _:
                if name == "hints":  # they cost more
                    self.bucket.spend(3)
                if reply := await carry_out(live, self.visitor, command):
                    await self.send(swap("reply", reply))

    async def _play_again(self, live: LiveTable, client_seed: str) -> None:
        """Start a game from the seed that this client alone was promised, and move to it."""
        table, seat = live.table, self.visitor.seat
        if not re.match(HEX_32, client_seed):
            raise MalformedError('"seed" must be 32 hexadecimal digits')
        user = None if seat is None else table.seats[seat].user
        if not (user and table.kind.play_again) or table.state.turn is not None:
            return  # as after a second tap
        start = database_sync_to_async(table.kind.play_again)
        game = await start(table.game, user, self.next_seed, client_seed)
        await self._join_table(self.visitor._replace(game_id=game.pk))
        if game.client_seeds != [client_seed]:
            await self._show_notice(ALREADY_UNDER_WAY)

    async def _open_next_deal(self, live: LiveTable, slug: str) -> None:
        """Move to another game of the same room. Any other game needs a page of its own."""
        self.bucket.spend(20)
        if not re.fullmatch(r"\w+", slug, re.ASCII):
            raise MalformedError('"game" must be the name of a game')
        games = Game.objects.filter(slug=slug, room=live.table.game.room_id, room__isnull=False)
        if await database_sync_to_async(games.exists)():
            await self._join_table(await self._identify(slug))
        else:
            await self.send(swap("reply", facts(kind="go", text=reverse("table", args=[slug]))))

    async def _join_table(self, visitor: Visitor) -> None:
        """Show the client a game, in place of any that it has been showing."""
        live = await open_tables.hold(visitor.game_id)
        self._leave_table()
        self.live, self.visitor, self.next_seed = live, visitor, ServerSeed.new()
        self._note_heartbeat(live)
        table, seat = live.table, visitor.seat
        if seat is not None and table.seats[seat].timed_out:  # one who chose autopilot keeps it
            await live.alter(partial(set_autopilot, table.seats[seat], on=False))
        first = swap("game", game_part(table, seat))
        if table.kind.play_again:
            first += swap("commitment", self.next_seed.sealed.commitment)
        if self.live:  # or the table has failed meanwhile
            await live.admit(self, Viewpoint(seat, self.language), first)

    def _leave_table(self) -> None:
        live, self.live = self.live, None
        if live:
            live.dismiss(self, Viewpoint(self.visitor.seat, self.language))
            open_tables.release(live)

    async def _show_notice(self, text: object) -> None:
        await self.send(swap("notices", render_to_string("site/notice.html", {"refusal": text})))

    async def _user_changed(self, event: Event) -> None:
        """Handle a new setting, a sign-out or the loss of a seat."""
        async with self.lock:
            await self._guarded(self._check_session())
            if self.live:
                await self._guarded(self.live.reload())

    async def _keep_pinging(self) -> None:
        """Ping whenever either end has been quiet for long, and close if no answer comes."""
        check_at = time.monotonic() + SESSION_CHECK * random.random()
        while self.live:
            silence = PING_SECONDS if self.live.table.kind.multiplayer else SOLO_SILENCE
            now = time.monotonic()
            if (wait := min(self.sent_at + PING_SECONDS, self.heard_at + silence) - now) > 0.01:
                await asyncio.sleep(wait)
                continue
            await self.send("ping")
            await asyncio.sleep(PING_SECONDS)
            if self.heard_at < now:
                await self.turn_away(Close.TRY_AGAIN)
            elif now > check_at:
                check_at = now + SESSION_CHECK
                await self._guarded(self._check_session())

    def _note_heartbeat(self, live: LiveTable) -> None:
        self.heard_at = time.monotonic()
        if live.table.kind.multiplayer:
            presence.note_heartbeat(self.visitor.user_id)

    async def _identify(self, slug: str) -> Visitor:
        return await database_sync_to_async(identify)(self.scope, slug)

    async def _check_session(self) -> None:
        if live := self.live:
            visitor = self.visitor
            if await self._identify(live.table.game.slug) != visitor:
                raise TurnedAwayError(Close.NOT_YOURS)

    async def _guarded(self, work: Awaitable[None]) -> None:
        """Await some work, and close the socket if it fails. The client may then reconnect."""
        try:
            await work
        except StopConsumer:
            raise
        except TurnedAwayError as refusal:
            await self.turn_away(refusal.code)
        except Exception as error:
            log_failure(f"a socket of {self.scope['path']}", error)
            await self.turn_away(Close.TRY_AGAIN)
