"""Serves a table's socket: admits its client, takes its commands, and moves it to the next game."""

import asyncio
import re
from functools import partial
from typing import Any

from channels.db import database_sync_to_async
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.sockets import user_group
from ddzsite.common.broadcast import Event, subscribe, unsubscribe
from ddzsite.common.refusals import RefusalError
from ddzsite.common.sockets import MOST_BYTES, PING_SECONDS, Close, Connection, TurnedAwayError
from games.engine.errors import MalformedError
from games.engine.fields import Fields

from .. import presence
from ..capacity import capacity
from ..display.live import LiveScene
from ..display.parts import facts, swap
from ..display.snapshot import game_part, snapshot
from ..moves import set_autopilot
from ..seeds import HEX_32, ServerSeed
from ..starting import ALREADY_UNDER_WAY, PLAY_AGAIN
from ..table import Table
from . import open_tables
from .admission import Visitor, identify
from .audience import Viewpoint
from .commands import carry_out, notice
from .live_table import LiveTable

SOLO_SILENCE = 20  # seconds for which a client may say nothing, if nobody waits for its player


class TableConsumer(Connection):
    live: LiveTable | None = None

    @property
    def user_id(self) -> int:
        return self.visitor.user_id

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._leave_table()  # it may have joined one after it was turned away

    async def admit(self) -> None:
        self.lock = asyncio.Lock()  # so that an event waits for the command under way
        visitor = await self._identify(self.scope["url_route"]["kwargs"]["slug"])
        if not capacity.admit(visitor.user_id):
            raise TurnedAwayError(Close.TOO_MANY_TABS)
        self.cleanup.callback(capacity.release, visitor.user_id)
        self.cleanup.callback(unsubscribe, user_group(visitor.user_id), self._user_changed)
        self.cleanup.callback(self._leave_table)
        async with self.lock:
            await subscribe(user_group(visitor.user_id), self._user_changed)
            await self._join_table(visitor)

    async def handle(self, text: str | None) -> None:
        try:
            if text is None:
                raise MalformedError(f"a command is text of at most {MOST_BYTES} bytes")
            async with self.lock:
                if self.live:
                    self._note_heartbeat(self.live)
                    await self._answer(self.live, Fields.from_json(text))
        except MalformedError as error:
            why = _("That command could not be read (%(why)s)") % {"why": error}
            await self.send(swap("reply", notice(why)))
        except RefusalError as refusal:
            await self.send(swap("reply", facts(kind="refused")) + _page_notice(refusal))

    async def check_session(self) -> None:
        if live := self.live:
            visitor = self.visitor  # it may move to another game while this waits
            if await self._identify(live.table.game.slug) != visitor:
                raise TurnedAwayError(Close.NOT_YOURS)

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
                if name in ("hints", "autopilot", "hurry"):  # they cost more
                    self.bucket.spend(3)
                if reply := await carry_out(live, self.visitor, command):
                    await self.send(swap("reply", reply))

    async def _play_again(self, live: LiveTable, client_seed: str) -> None:
        """Start a game from the seed that this client alone was promised, and move to it."""
        table, seat = live.table, self.visitor.seat
        if not re.match(HEX_32, client_seed):
            raise MalformedError('"seed" must be 32 hexadecimal digits')
        user = None if seat is None else table.seats[seat].user
        if not (user and table.game.kind in PLAY_AGAIN) or table.state.turn is not None:
            return  # as after a second tap
        start = database_sync_to_async(PLAY_AGAIN[table.game.kind])
        table = await start(table.game, user, self.next_seed, client_seed)
        await self._join_table(self.visitor._replace(game_id=table.game.pk), table)
        if table.game.client_seeds != [client_seed]:
            await self.send(_page_notice(ALREADY_UNDER_WAY))

    async def _open_next_deal(self, live: LiveTable, slug: str) -> None:
        """Move to another game of the same series. Any other game needs a page of its own."""
        self.bucket.spend(20)
        if not re.fullmatch(r"\w+", slug, re.ASCII):
            raise MalformedError('"game" must be the name of a game')
        games = live.table.kind.screen.series(live.table.game).filter(slug=slug)
        if await database_sync_to_async(games.exists)():
            await self._join_table(await self._identify(slug))
        else:
            await self.send(swap("reply", facts(kind="go", text=reverse("table", args=[slug]))))

    async def _join_table(self, visitor: Visitor, just_read: Table | None = None) -> None:
        """Show the client a game, in place of any that it has been showing."""
        live = await open_tables.hold(visitor.game_id, just_read)
        self._leave_table()
        self.live, self.visitor, self.next_seed = live, visitor, ServerSeed.new()
        table, seat = live.table, visitor.seat
        self.max_silence = PING_SECONDS if table.kind.multiplayer else SOLO_SILENCE
        self._note_heartbeat(live)
        if seat is not None and table.seats[seat].timed_out:  # one who chose autopilot keeps it
            await live.alter(partial(set_autopilot, table.seats[seat], on=False))
        first = swap("game", game_part(table, seat))
        if table.game.kind in PLAY_AGAIN:
            first += swap("commitment", self.next_seed.sealed.commitment)
        if self.live:  # or it was turned away meanwhile
            await live.admit(self, Viewpoint(seat, self.language), first)

    def _leave_table(self) -> None:
        live, self.live = self.live, None
        if live:
            live.dismiss(self)
            open_tables.release(live)

    async def _user_changed(self, event: Event) -> None:
        """Handle a new setting, a sign-out or the loss of a seat."""
        async with self.lock:
            await self.guarded(self.check_session())
            if self.live:
                await self.guarded(self.live.reload())

    def _note_heartbeat(self, live: LiveTable) -> None:
        if live.table.kind.multiplayer:
            presence.note_heartbeat(self.visitor.user_id)

    async def _identify(self, slug: str) -> Visitor:
        return await database_sync_to_async(identify)(self.scope, slug)


def _page_notice(text: object) -> str:
    """Return a fragment that shows a notice over the page, where a result can't hide it."""
    return swap("notices", render_to_string("site/notice.html", {"refusal": text}))
