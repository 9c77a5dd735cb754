"""Server seeds. A page carries a random ticket, from which only the server can derive the seed.

So the server is bound to a seed before any game or guest exists, without storing anything.
"""

import secrets
from typing import NamedTuple

from django.utils.crypto import salted_hmac

from games.engine.dealing import commitment

HEX_32 = r"\A[0-9a-f]{32}\Z"  # the form of a ticket and of a browser's seed


class Offer(NamedTuple):
    ticket: str

    @classmethod
    def new(cls) -> "Offer":
        return cls(secrets.token_hex(16))

    @property
    def server_seed(self) -> str:
        return salted_hmac("games.shuffle", self.ticket, algorithm="sha256").hexdigest()

    @property
    def commitment(self) -> str:
        return commitment(self.server_seed)
