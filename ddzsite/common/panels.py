"""Keeps parts of pages up to date by pushing their HTML over a socket.

A panel is an element with an id, `data-panel="SOCKET ADDRESS"` and perhaps a `data-subject`.
`static/site/panels.js` tells the socket which panels are on show. On any event of their group, a
process loads the group's state once, and draws each client's panels from it with no further query.
"""

import asyncio
import json
import re
import time
from abc import abstractmethod
from collections.abc import Callable, Iterable
from contextvars import Context
from datetime import datetime
from math import inf
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from channels.db import database_sync_to_async
from django.utils import timezone, translation

from .broadcast import Event, subscribe, unsubscribe
from .failures import log_failure
from .refusals import RedirectError
from .sockets import Close, Connection, TurnedAwayError

RELOAD_INTERVAL = 240  # seconds: an event can be lost, so the state is loaded anyway
REST = 3  # after a round, as a multiple of its time, so that a busy group leaves the CPU to others
MOST_REST = 1  # seconds
CLIENTS_A_USER, CLIENTS_OF_VISITORS = 8, 64  # for one group, in one process


class Expiring(Protocol):
    def seconds_valid(self) -> float:
        """Return how long it is until time alone changes what is drawn from this state."""


State = TypeVar("State", bound=Expiring)


def seconds_until_next(moments: Iterable[datetime], loaded_at: datetime) -> float:
    """Return how long it is until just after the first moment that a state had yet to see."""
    waits = (one - timezone.now() for one in moments if one > loaded_at)
    return min((wait.total_seconds() + 0.01 for wait in waits), default=inf)


class Feed(Generic[State]):
    """Redraws this process's clients of one group whenever the group's state may have changed."""

    by_group: ClassVar[dict[str, "Feed[Any]"]] = {}

    def __init__(self, group: str, load: Callable[[], State]) -> None:
        self.group, self.load = group, database_sync_to_async(load)
        self.clients: set[PanelConnection[State]] = set()
        self._stale: set[PanelConnection[State]] = set()  # the clients that are to be redrawn
        self._has_work = asyncio.Event()
        self._task = asyncio.create_task(self._run(), context=Context())
        self.by_group[group] = self

    def dismiss(self, client: "PanelConnection[State]") -> None:
        self.clients.remove(client)
        self._stale.discard(client)
        if not self.clients:
            del self.by_group[self.group]
            self._task.cancel()

    def redraw(self, *clients: "PanelConnection[State]") -> None:
        """Have clients redrawn in the next round, which serves all who wait from one loading."""
        self._stale.update(clients)
        self._has_work.set()

    async def _note_event(self, event: Event) -> None:
        self.redraw(*self.clients)

    async def _run(self) -> None:
        try:
            await subscribe(self.group, self._note_event)
            redraw_all_at = time.monotonic() + RELOAD_INTERVAL
            while True:
                try:
                    await asyncio.wait_for(self._has_work.wait(), redraw_all_at - time.monotonic())
                except TimeoutError:
                    self._stale.update(self.clients)
                self._has_work.clear()
                clients, self._stale, began = self._stale, set(), time.monotonic()
                if clients >= self.clients:
                    redraw_all_at = began + RELOAD_INTERVAL
                state = await self.load()
                for client in clients:
                    await client.guarded(client.show(state))
                    await asyncio.sleep(0)  # a full room must not hold up the tables
                redraw_all_at = min(redraw_all_at, time.monotonic() + state.seconds_valid())
                await asyncio.sleep(min(REST * (time.monotonic() - began), MOST_REST))
        except RedirectError as redirect:
            for client in list(self.clients):
                await client.guarded(client.go_to(str(redirect)))
                await client.turn_away(Close.NOT_YOURS)
        except Exception as error:
            log_failure(self.group, error)
            for client in list(self.clients):
                await client.turn_away(Close.TRY_AGAIN)
        finally:
            unsubscribe(self.group, self._note_event)


class PanelConnection(Connection, Generic[State]):
    """Serves the panels of one page. A subclass's `admit` calls `follow`."""

    user_id: int | None = None

    @abstractmethod
    def draw(self, state: State, panel: str, subject: str) -> str:
        """Return a panel's HTML for this client, or raise RedirectError. It may make no query."""

    async def follow(self, group: str, load: Callable[[], State]) -> None:
        """Have this client's panels redrawn from what `load` returns, on each event of a group."""
        self._subjects: dict[str, str] = {}
        self._sent: dict[str, str] = {}
        self._feed: Feed[State] = Feed.by_group.get(group) or Feed(group, load)
        own = sum(client.user_id == self.user_id for client in self._feed.clients)
        if own >= (CLIENTS_A_USER if self.user_id else CLIENTS_OF_VISITORS):
            raise TurnedAwayError(Close.TOO_MANY_TABS)
        self._feed.clients.add(self)
        self.cleanup.callback(self._feed.dismiss, self)
        await self.send("ping")  # the client takes the first message for its welcome

    async def handle(self, text: str | None) -> None:
        try:
            command = json.loads(text or "")
        except (ValueError, RecursionError):
            command = None
        match command:
            case {"do": "pong"}:
                pass
            case {"do": "ping"}:
                await self.send("ping")
            case {"do": "show", "panels": dict(subjects)} if _are_names(subjects):
                self.bucket.spend(10)
                self._subjects, self._sent = subjects, {}
                self._feed.redraw(self)
            case _:
                raise TurnedAwayError(Close.NOT_YOURS)

    async def show(self, state: State) -> None:
        """Send the panels that differ from those last sent, or else where the page is to go."""
        if not self.is_admitted:  # it has gone since the round began
            return
        try:
            with translation.override(self.language):
                drawn = {name: self.draw(state, name, one) for name, one in self._subjects.items()}
        except RedirectError as redirect:
            await self.go_to(str(redirect))
            return
        changed = {name: html for name, html in drawn.items() if html != self._sent.get(name)}
        self._sent = drawn
        if changed:
            await self.send(json.dumps({"panels": changed}, ensure_ascii=False))

    async def go_to(self, url: str) -> None:
        self._subjects = {}
        await self.send(json.dumps({"go": url}))


def _are_names(subjects: dict[str, object]) -> bool:
    return all(
        isinstance(one, str) and re.fullmatch(r"[\w-]*", one, re.ASCII) for one in subjects.values()
    )
