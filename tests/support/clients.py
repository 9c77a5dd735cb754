"""A player over real HTTP and sockets, for the load and chaos runs."""

import asyncio
import re
import secrets
from contextlib import closing
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode

from websockets.asyncio.client import ClientConnection, connect
from websockets.protocol import State


class TurnedAwayError(Exception):
    pass


class PageConnection(ClientConnection):
    """Answers the server's pings as a page does, whether or not anyone is reading."""

    def process_event(self, event):
        message = getattr(event, "data", None)
        if message == b"ping" and self.state is State.OPEN:
            self.protocol.send_text(b'{"do": "pong"}')
            self.send_data()
        elif message != b"pong":
            super().process_event(event)


class Visitor:
    def __init__(self):
        self.cookies = SimpleCookie()

    @property
    def _cookie_header(self):
        return {"Cookie": "; ".join(f"{name}={one.value}" for name, one in self.cookies.items())}

    def request(self, server, path, form=None):
        """Returns the status, and the address redirected to or else the text."""
        headers, body = self._cookie_header, None
        if form is not None:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            headers["X-CSRFToken"] = self.cookies["ddz_csrf"].value
            body = (
                form
                if isinstance(form, bytes)
                else urlencode(form, doseq=True, errors="surrogatepass")
            )
        with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as http:
            http.request("GET" if form is None else "POST", path, body, headers)
            response = http.getresponse()
            for cookie in response.headers.get_all("Set-Cookie", []):
                self.cookies.load(cookie)
            text = response.read().decode()
            return response.status, response.headers.get("Location", text)

    def _start(self, server, tier, mode):
        ticket = re.search(r'name="ticket" value="(\w+)"', self.request(server, "/")[1])
        form = {
            "tier": tier,
            "mode": mode,
            "ticket": ticket and ticket[1],
            "seed": secrets.token_hex(16),
        }
        status, address = self.request(server, "/play/", form)
        if status != 302 or self.request(server, address)[0] != 200:
            raise TurnedAwayError(status)
        return address.split("/")[2]

    async def start(self, server, tier, mode):
        """Start or resume a game from the lobby, and return its name."""
        return await asyncio.to_thread(self._start, server, tier, mode)

    def socket(self, server, slug):
        return self.connect(server, f"/ws/games/{slug}/")

    def connect(self, server, path):
        return connect(
            f"ws://127.0.0.1:{server.port}{path}",
            origin=server.url,
            additional_headers=self._cookie_header,
            proxy=None,
            ping_interval=None,
            open_timeout=30,
            close_timeout=1,
            max_queue=None,
            create_connection=PageConnection,
        )
