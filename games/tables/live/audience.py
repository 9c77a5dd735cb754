"""Draws a table once for all the clients that see it alike, however many they are."""

from typing import NamedTuple, Protocol

from django.utils import translation

from ddzsite.common.broadcast import Event
from ddzsite.common.sockets import Close

from ..display.live import LiveScene
from ..display.parts import Part, part, swap
from ..display.snapshot import snapshot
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

    async def admit(self, client: Client, table: Table, first: str) -> None:
        """Send a new client the fragments `first` and the whole table, as one message."""
        await self.draw(table)
        self.clients.add(client)
        with translation.override(self.language):
            html = _fragments(self._drawn)
        await client.send(first + html)

    async def draw(self, table: Table) -> None:
        """Send the parts that differ from those that the clients have."""
        with translation.override(self.language):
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
            place, text = self._scene(table).place(seat.index), texts["bubble"]
        phrase = part("phrase", text=text, is_news=not texts["bubble"])
        await self.send(swap(f"phrase_{place}", phrase))

    async def send(self, html: str) -> None:
        for client in list(self.clients) if html else ():
            await client.send(html)

    def _scene(self, table: Table) -> LiveScene:
        return LiveScene(snapshot(table, self.seat, self.follows))


def _fragments(parts: dict[str, Part]) -> str:
    return "".join(swap(name, one) for name, one in parts.items())
