"""Runs daphne with this site's limits, and the background tasks beside it."""

import asyncio
import gc
import logging
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from daphne.endpoints import build_endpoint_description_strings
from django.conf import settings

from games import workers

from . import tasks
from .asgi import application
from .common.tasks import run_beside_server, start_tasks
from .internals import BoundedServer

logger = logging.getLogger(__name__)
MOST_MESSAGE_BYTES = 64 * 1024  # either way, so it must hold a whole table
FILES_A_TABLE = 8  # its socket, and the connections that a browser keeps open

run_beside_server(tasks.keep_tidy)
run_beside_server(tasks.keep_pool_fresh)
run_beside_server(tasks.keep_heap_small)


class SiteServer(BoundedServer):
    def __init__(
        self,
        host: str,
        port: int,
        on_listening: Callable[[int], None],
        on_loaded: Callable[[], None],
    ) -> None:
        addresses = build_endpoint_description_strings(host, port)
        super().__init__(
            application,
            [f"{address}:backlog=1024" for address in addresses],
            websocket_timeout=-1,
            websocket_max_message_size=MOST_MESSAGE_BYTES,
            websocket_max_frame_size=MOST_MESSAGE_BYTES,
            ready_callable=self._prepare,
        )
        self.on_listening, self.on_loaded = on_listening, on_loaded
        self.failure = ""

    def _prepare(self) -> None:
        _allow_many_sockets()
        _tune_interpreter()
        start_tasks()
        self._loading = asyncio.get_event_loop().create_task(self._await_bots())

    async def _await_bots(self) -> None:
        """Report when the bots have loaded, or stop the server if they can't."""
        try:
            await asyncio.gather(*map(asyncio.wrap_future, workers.start()))
        except workers.WorkerError as error:
            self.failure = f"the bots can't be loaded: {error}"
            self.stop()
        else:
            self.on_loaded()

    def listen_success(self, port: Any) -> None:
        self.on_listening(port.getHost().port)

    def listen_error(self, failure: Any) -> None:
        self.failure = failure.getErrorMessage()
        self.stop()


def _allow_many_sockets() -> None:
    """Raise the limit on open files, which most systems set at 1,024 or fewer."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = FILES_A_TABLE * settings.MAX_TABLES
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if allowed < wanted:
            logger.warning("only %s files may be open, and a full site needs %s", allowed, wanted)
        with suppress(ValueError, OSError):  # macOS has a ceiling below its hard limit
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))


def _tune_interpreter() -> None:
    sys.setswitchinterval(0.001)  # a move needs the GIL often, and pages hold it long
    # Every table waits while the garbage collector scans. So the code, which is never garbage, is
    # left out, young objects are scanned a few at a time, and the whole heap seldom.
    gc.collect()
    workers.release_memory()  # that migrating and compressing have left
    gc.freeze()
    gc.set_threshold(500, 1, 10_000)
