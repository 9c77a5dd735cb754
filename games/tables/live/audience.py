"""Draws a table once for all the clients that see it alike, however many they are."""

from contextlib import AbstractContextManager, nullcontext
from typing import NamedTuple, Protocol

from django.utils import translation

from ddzsite.common.broadcast import Event
from ddzsite.common.sockets import Close
from games.models import Seat

from ..display.live import LiveScene
from ..display.parts import Part, part, swap
from ..display.snapshot import Setup, setup_of, snapshot
from ..table import Table


class Viewpoint(NamedTuple):
    seat: int | None  # none for spectators
    language: str
    follows: int | None = None  # the seat whose hand these spectators are shown


class Client(Protocol):
    @property
    def user_id(self) -> int: ...

    async def send(self, text_data: str, /) -> None: ...

    async def turn_away(self, code: Close) -> None: ...


class Audience:
    """An audience is the clients of one table that share a viewpoint."""

    def __init__(self, viewpoint: Viewpoint) -> None:
        self.seat, self.language, self.follows = viewpoint
        self.clients: set[Client] = set()
        self._drawn: dict[str, Part] = {}
        self._setup: Setup | None = None
        self._seats: tuple[Seat, ...] = ()

    async def admit(self, client: Client, table: Table, first: str) -> None:
        """Send a new client the fragments `first` and the whole table, as one message."""
        await self.draw(table)
        self.clients.add(client)
        with self._in_language():
            html = _fragments(self._drawn)
        await client.send(first + html)

    async def draw(self, table: Table) -> None:
        """Send the parts that differ from those that the clients have."""
        with self._in_language():
            parts = self._scene(table).parts()
            changed = {name: one for name, one in parts.items() if one != self._drawn.get(name)}
            html = _fragments(changed) if self.clients else ""
        self._drawn = parts
        await self.send(html)

    async def show_phrase(self, table: Table, event: Event) -> None:
        """Show a player's phrase as a bubble at their seat, and anything else as a line."""
        seat, texts = table.seat_of(event["user"]), event["texts"][self.language]
        place, text = "room", texts["line"]
        if seat and texts["bubble"]:
            with self._in_language():
                place, text = self._scene(table).place(seat.index), texts["bubble"]
        phrase = part("phrase", text=text, is_news=not texts["bubble"])
        await self.send(swap(f"phrase_{place}", phrase))

    async def send(self, html: str) -> None:
        for client in list(self.clients) if html else ():
            await client.send(html)

    def _in_language(self) -> AbstractContextManager[object]:
        is_active = translation.get_language() == self.language  # far cheaper than a switch
        return nullcontext() if is_active else translation.override(self.language)

    def _scene(self, table: Table) -> LiveScene:
        if not self._setup or table.seats is not self._seats:  # the rows have been read anew
            self._setup, self._seats = setup_of(table, self.seat), table.seats
        return LiveScene(snapshot(table, self.seat, self.follows, self._setup))


def _fragments(parts: dict[str, Part]) -> str:
    return "".join(swap(name, one) for name, one in parts.items())
