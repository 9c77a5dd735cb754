"""What a table's page may send, as JSON objects named by "do"."""

import time
from dataclasses import dataclass

from django.conf import settings

from games.engine.cards import Cards, parse_cards
from games.engine.errors import MalformedError
from games.engine.fields import Fields
from games.engine.moves import Bid, Double, Lay

MOST_BYTES = 1024


@dataclass(frozen=True)
class MakeMove:
    ply: int
    move: Bid | Double | Lay


@dataclass(frozen=True)
class Check:
    cards: Cards


@dataclass(frozen=True)
class Quit:
    amount: int  # the cost that the player was shown


@dataclass(frozen=True)
class Autopilot:
    on: bool


@dataclass(frozen=True)
class Hurry:
    ply: int


class AskHints:
    pass


class AskMoves:
    pass


class Ping:
    """The page asks whether the line is alive."""


class Pong:
    """The page's answer to the server's own ping."""


Command = MakeMove | Check | Quit | Autopilot | Hurry | AskHints | AskMoves | Ping | Pong


def parse(text: str | None) -> Command:
    if text is None or len(text.encode()) > MOST_BYTES:
        raise MalformedError(f"a command is text of at most {MOST_BYTES} bytes")
    fields = Fields.from_json(text)
    match fields.one("do", str):
        case "bid":
            return MakeMove(fields.one("ply", int), Bid(fields.one("bid", int)))
        case "double":
            return MakeMove(fields.one("ply", int), Double(fields.one("factor", int)))
        case "play":
            return MakeMove(fields.one("ply", int), Lay(parse_cards(fields.one("cards", str))))
        case "check":
            return Check(parse_cards(fields.one("cards", str)))
        case "leave":
            return Quit(fields.one("amount", int))
        case "autopilot":
            return Autopilot(fields.one("on", bool))
        case "hurry":
            return Hurry(fields.one("ply", int))
        case "hints":
            return AskHints()
        case "moves":
            return AskMoves()
        case "ping":
            return Ping()
        case "pong":
            return Pong()
    raise MalformedError("no such command")


class Allowance:
    """A token bucket: `burst` uses at once, and `rate` a second in the long run."""

    def __init__(self, rate: float, burst: int) -> None:
        self.rate, self.burst = rate * settings.RATE_SCALE, burst * settings.RATE_SCALE
        self._tokens, self._at = self.burst, time.monotonic()

    def spend(self, tokens: int = 1) -> bool:
        now = time.monotonic()
        self._tokens = min(self.burst, self._tokens + (now - self._at) * self.rate)
        self._at = now
        if self._tokens < tokens:
            return False
        self._tokens -= tokens
        return True
