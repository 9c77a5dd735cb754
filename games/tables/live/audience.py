"""The pages that see a table alike. However many there are, it is drawn once for them."""

from typing import NamedTuple, Protocol

from django.utils import translation

from games.friends import chat

from ..display.live import LiveScene
from ..display.parts import Part, part, swap
from ..display.snapshot import snapshot
from ..seeds import ServerSeed
from ..table import Table
from .admission import Close


class Viewpoint(NamedTuple):
    seat: int | None  # none for watchers
    language: str


class Page(Protocol):
    async def show(self, html: str) -> None: ...

    async def turn_away(self, code: Close) -> None: ...


class Audience:
    def __init__(self, viewpoint: Viewpoint) -> None:
        self.viewpoint = viewpoint
        self.pages: set[Page] = set()
        self._next_seed = ServerSeed.new()
        self._drawn: dict[str, Part] = {}

    def scene(self, table: Table) -> LiveScene:
        return LiveScene(snapshot(table, self.viewpoint.seat, self._next_seed))

    async def admit(self, page: Page, table: Table) -> None:
        await self.draw(table)
        self.pages.add(page)
        with translation.override(self.viewpoint.language):
            html = _fragments(self._drawn)
        await page.show(html)

    async def draw(self, table: Table) -> None:
        """Sends only the parts that differ from those on the pages."""
        with translation.override(self.viewpoint.language):
            parts = self.scene(table).parts()
            changed = {name: one for name, one in parts.items() if one != self._drawn.get(name)}
            html = _fragments(changed) if self.pages else ""
        self._drawn = parts
        await self.send(html)

    async def hear(self, table: Table, user: int, name: str, key: str) -> None:
        """A player's phrase appears at their seat, and anything else as a line of news."""
        seat = table.seat_of(user)
        with translation.override(self.viewpoint.language):
            if seat and key in chat.PHRASES:
                target, text = self.scene(table).place(seat.index), str(chat.PHRASES[key])
            else:
                target, text = "room", chat.worded(name, key)
            html = swap(f"phrase_{target}", part("phrase", text=text, is_news=key in chat.EVENTS))
        await self.send(html)

    async def send(self, html: str) -> None:
        for page in list(self.pages) if html else ():
            await page.show(html)


def _fragments(parts: dict[str, Part]) -> str:
    return "".join(swap(name, one) for name, one in parts.items())
