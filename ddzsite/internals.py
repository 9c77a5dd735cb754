"""Bounds daphne's buffers, by reaching below its, autobahn's and Twisted's public interfaces.

ASGI gives an application no say in what its server buffers, and daphne buffers without limit.
pyproject.toml bounds the three libraries, and tests/operations/test_server.py fails if one of them
stops calling what is overridden here.
"""

import asyncio
import logging
import socket
import time
from contextlib import suppress
from typing import Any

from autobahn.exception import Disconnected
from daphne.server import Server, reactor
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet.defer import Deferred
from twisted.web.http import HTTPChannel

logger = logging.getLogger(__name__)
MOST_REQUEST_BYTES = 128 * 1024
MOST_UNSENT_BYTES = 256 * 1024  # on one socket, beyond what the operating system holds
MOST_UNHANDLED_BYTES = 1024 * 1024  # on one socket
BYTES_A_MESSAGE = 300  # what it costs to queue one, however short
SECONDS_TO_READ = 60  # for a client to take the next part of a response
SECONDS_TO_STOP = 5


class BoundedHttp(HTTPChannel):  # type: ignore[misc]
    """Refuses a huge request as it arrives, and applies backpressure to a response."""

    def connectionMade(self) -> None:
        super().connectionMade()
        self.received = 0
        self.writable = asyncio.Event()
        self.writable.set()

    def dataReceived(self, data: bytes) -> None:
        self.received += len(data)
        if self.received <= MOST_REQUEST_BYTES:
            super().dataReceived(data)
        else:
            self.transport.write(b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\n\r\n")
            self.transport.loseConnection()

    def requestDone(self, request: Any) -> None:
        self.received = 0
        super().requestDone(request)

    def pauseProducing(self) -> None:
        self.writable.clear()
        super().pauseProducing()

    def resumeProducing(self) -> None:
        self.writable.set()
        super().resumeProducing()

    def connectionLost(self, reason: Any) -> None:
        self.writable.set()
        super().connectionLost(reason)

    async def wait_for_reader(self) -> None:
        try:
            async with asyncio.timeout(SECONDS_TO_READ):
                await self.writable.wait()
        except TimeoutError:
            self.transport.abortConnection()


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Drops a client that doesn't read, or that sends far more than is being handled."""

    unhandled = 0

    def connectionMade(self) -> None:
        super().connectionMade()
        # Left to itself, the operating system would hold megabytes more for each socket.
        self.transport.getHandle().setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 64 * 1024)
        # A transport pauses its producer when its buffer is full. That was the HTTP connection.
        self.transport.bufferSize = MOST_UNSENT_BYTES
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, streaming=True)

    def pauseProducing(self) -> None:
        self._drop("does not read")

    def resumeProducing(self) -> None:
        pass

    def stopProducing(self) -> None:
        pass

    def onMessage(self, payload: bytes, is_binary: bool) -> None:
        if self.application_queue.empty():
            self.unhandled = 0
        self.unhandled += len(payload) + BYTES_A_MESSAGE
        if self.unhandled <= MOST_UNHANDLED_BYTES:
            super().onMessage(payload, is_binary)
        else:
            self._drop("floods it")

    def handle_reply(self, message: dict[str, Any]) -> None:
        with suppress(Disconnected):  # daphne only ignores replies once a close has completed
            super().handle_reply(message)

    def _drop(self, reason: str) -> None:
        if self.state != self.STATE_CLOSED:
            logger.warning("dropped a socket, as its client %s: %r", reason, self)
            self.dropConnection(abort=True)


class BoundedServer(Server):  # type: ignore[misc]
    def run(self) -> None:
        # Twisted's timers follow the wall clock: set back, it would stop them, and set forward,
        # it would time out every connection.
        reactor.seconds = time.monotonic
        reactor.callWhenRunning(self._use_bounded_connections)  # `run` makes the factories
        super().run()

    def _use_bounded_connections(self) -> None:
        self.http_factory.protocol = BoundedHttp
        self.ws_factory.protocol = BoundedSocket

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        connection = getattr(protocol, "channel", None)
        if connection and not connection.writable.is_set():
            await connection.wait_for_reader()
        await super().handle_reply(protocol, message)

    def kill_all_applications(self) -> Any:
        """Cancel every task. daphne's own method raises KeyError if an application has ended."""
        tasks = asyncio.all_tasks()
        for task in tasks:
            task.cancel()
        if not tasks:
            return None
        ended = asyncio.wait(tasks, timeout=SECONDS_TO_STOP)
        return Deferred.fromFuture(asyncio.ensure_future(ended))
