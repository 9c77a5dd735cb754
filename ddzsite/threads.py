"""Pages are served on threads that last."""

from typing import Any

from asgiref.sync import SyncToAsync, ThreadSensitiveContext

THREADS = 8


class LastingThreads:
    """Lends each request a thread's context. Without one, Django starts a thread for the request,
    and that thread opens SQLite anew.
    """

    def __init__(self, application: Any) -> None:
        self.application = application
        self._idle = [ThreadSensitiveContext() for _ in range(THREADS)]

    async def __call__(self, *request: Any) -> None:
        if not self._idle:
            await self.application(*request)
            return
        context = self._idle.pop()
        token = SyncToAsync.thread_sensitive_context.set(context)
        try:
            await self.application(*request)
        finally:
            SyncToAsync.thread_sensitive_context.reset(token)
            self._idle.append(context)
