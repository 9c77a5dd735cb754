"""daphne, with this site's limits and its housekeeping."""

import asyncio
import logging
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from autobahn.exception import Disconnected
from channels.db import database_sync_to_async
from daphne.endpoints import build_endpoint_description_strings
from daphne.http_protocol import WebRequest
from daphne.server import Server
from django.conf import settings
from django.core.management import call_command

from .asgi import application, pages
from .garbage import collect_garbage

logger = logging.getLogger(__name__)
TIDY_SECONDS = 300
MOST_BODY_BYTES = 128 * 1024
MOST_MESSAGE_BYTES = 64 * 1024  # either way, so it must hold a whole table


class SiteServer(Server):  # type: ignore[misc]
    def __init__(self, host: str, port: int, on_listening: Callable[[int], None]) -> None:
        super().__init__(
            application,
            [
                f"{address}:backlog=1024"
                for address in build_endpoint_description_strings(host, port)
            ],
            websocket_timeout=-1,
            websocket_max_message_size=MOST_MESSAGE_BYTES,
            websocket_max_frame_size=MOST_MESSAGE_BYTES,
            ready_callable=self._prepare,
        )
        self.on_listening = on_listening
        self.failure = ""

    def _prepare(self) -> None:
        _bound_bodies()
        _allow_many_sockets()
        self._chores = asyncio.get_event_loop().create_task(_do_chores())
        sys.setswitchinterval(0.001)  # a move needs the interpreter often, and pages hold it long

    async def handle_reply(self, protocol: Any, message: Any) -> None:
        with suppress(Disconnected):  # daphne only ignores replies once a close has completed
            await super().handle_reply(protocol, message)

    def listen_success(self, port: Any) -> None:
        self.on_listening(port.getHost().port)

    def listen_error(self, failure: Any) -> None:
        self.failure = failure.getErrorMessage()
        self.stop()

    def kill_all_applications(self) -> Any:
        # daphne's own raises KeyError on a connection whose application has ended or not begun.
        for details in self.connections.values():
            details.setdefault("application_instance", self._chores)
        self._chores.cancel()
        return super().kill_all_applications()


def _allow_many_sockets() -> None:
    """Most systems start a process with room for 1,024 open files, or fewer."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError):  # the hard limit is lower, and stays
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 8 * settings.MAX_TABLES), hard))


def _bound_bodies() -> None:
    """daphne stores a whole request body, of any size, before Django may refuse it."""
    store = WebRequest.handleContentChunk

    def store_or_refuse(request: Any, data: bytes) -> None:
        if request.content.tell() + len(data) <= MOST_BODY_BYTES:
            store(request, data)
        elif not request.transport.disconnecting:
            request.transport.write(b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\n\r\n")
            request.transport.loseConnection()

    WebRequest.handleContentChunk = store_or_refuse


async def _do_chores() -> None:
    await asyncio.gather(_keep_tidy(), collect_garbage(pages.all_done))


async def _keep_tidy() -> None:
    tidy = partial(call_command, "tidy", verbosity=0)
    while True:
        await asyncio.sleep(TIDY_SECONDS)
        try:
            # On a thread of its own: the tables' database thread must not wait for it.
            await database_sync_to_async(tidy, thread_sensitive=False)()
        except Exception:
            logger.exception("housekeeping failed, and will be tried again")
