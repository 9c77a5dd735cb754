"""Each page is made in one go, on a thread that lasts."""

import asyncio
from typing import Any

from asgiref.sync import SyncToAsync, ThreadSensitiveContext, sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase

THREADS = 8


class Pages(ASGIHandler):
    def __init__(self) -> None:
        # Every view is synchronous, so Django's own chain would only hop to the loop and back.
        self.load_middleware(is_async=False)
        self._idle = [ThreadSensitiveContext() for _ in range(THREADS)]
        self.all_done = asyncio.Event()

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(self.get_response)(request)

    async def __call__(self, *request: Any) -> None:
        """Lends the request a thread. Django would start a new one, which opens SQLite anew."""
        if not self._idle:
            await super().__call__(*request)
            return
        context = self._idle.pop()
        self.all_done.clear()
        token = SyncToAsync.thread_sensitive_context.set(context)
        try:
            await super().__call__(*request)
        finally:
            SyncToAsync.thread_sensitive_context.reset(token)
            self._idle.append(context)
            if len(self._idle) == THREADS:
                self.all_done.set()
