"""Makes the server's seeds, each from a random ticket that tells nobody else what the seed is.

So the server is bound to a seed before any game or guest exists, without storing anything.
"""

import secrets
from typing import NamedTuple

from django.utils.crypto import salted_hmac

from games.engine.dealing import commitment

HEX_32 = r"\A[0-9a-f]{32}\Z"  # the form of a ticket and of a browser's seed


class SealedSeed(NamedTuple):
    """Holds all that a page is told of a seed until its game is over."""

    ticket: str
    commitment: str


class ServerSeed(NamedTuple):
    ticket: str
    # A room shows its ticket to everyone, so a game against bots must not be able to spend it.
    purpose: str = "bots"

    @classmethod
    def new(cls) -> "ServerSeed":
        return cls(secrets.token_hex(16))

    @property
    def value(self) -> str:
        return salted_hmac(f"shuffle.{self.purpose}", self.ticket, algorithm="sha256").hexdigest()

    @property
    def sealed(self) -> SealedSeed:
        return SealedSeed(self.ticket, commitment(self.value))
