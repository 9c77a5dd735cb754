"""Provides what all the site's sockets share: admission, heartbeats, limits and a clean end."""

import asyncio
import random
import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable
from contextlib import ExitStack
from enum import IntEnum
from typing import Any
from urllib.parse import parse_qs

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.utils import translation

from .failures import log_failure
from .tasks import start_tasks

MOST_BYTES = 1024  # of a client's message
PING_SECONDS = 4  # a client hears something this often, and reconnects after 9 s of silence
TICK = 0.25  # seconds: all sockets wake on a common one, since each waking of its own costs CPU
SESSION_CHECK = 240  # seconds: the event of a sign-out can be lost, so the session is read anyway


class Close(IntEnum):
    SIGNED_OUT = 4401
    NOT_YOURS = 4403
    TOO_MANY_TABS = 4409
    TOO_FAST = 4429
    TRY_AGAIN = 4503  # the only one after which the client reconnects by itself


class TurnedAwayError(Exception):
    def __init__(self, code: Close) -> None:
        self.code = code


class TokenBucket:
    """Allows `burst` uses at once, and `rate` a second in the long run."""

    def __init__(self, rate: float, burst: int) -> None:
        self.rate, self.burst = rate * settings.RATE_SCALE, burst * settings.RATE_SCALE
        self._tokens, self._at = self.burst, time.monotonic()

    def spend(self, tokens: int = 1) -> None:
        now = time.monotonic()
        self._tokens = min(self.burst, self._tokens + (now - self._at) * self.rate) - tokens
        self._at = now
        if self._tokens < 0:
            raise TurnedAwayError(Close.TOO_FAST)


class Connection(AsyncWebsocketConsumer, ABC):
    """Serves one page's socket. `static/site/socket.js` is its other end."""

    channel_layer_alias = "none"  # events come through the process's one channel
    max_silence: float = PING_SECONDS  # seconds for which the client may say nothing
    is_admitted = False
    sent_at = heard_at = 0.0

    @abstractmethod
    async def admit(self) -> None:
        """Identify the client, or raise TurnedAwayError. Put what must be undone in `cleanup`."""

    @abstractmethod
    async def handle(self, text: str | None) -> None:
        """Act on a message, which is None if it is too long or is not text."""

    @abstractmethod
    async def check_session(self) -> None:
        """Raise TurnedAwayError if the client is no longer who was admitted."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels calls no `disconnect` after an exception or a shutdown, so the stack cleans up.
        with ExitStack() as self.cleanup:
            self.cleanup.callback(setattr, self, "is_admitted", False)
            await super().__call__(scope, receive, send)

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels' own first waits for the database thread, which most messages don't need.
        await self.guarded(getattr(self, get_handler_name(message))(message))

    async def connect(self) -> None:
        if not self._is_same_origin():
            await self.close()
            return
        await self.accept()  # a code can only be given to an accepted socket
        start_tasks()
        asked = parse_qs(self.scope["query_string"].decode("latin-1")).get("language", [""])[0]
        self.language = asked if asked in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
        translation.activate(self.language)
        self.bucket = TokenBucket(rate=30, burst=90)
        await self.admit()
        self.is_admitted, self.heard_at = True, time.monotonic()
        self.cleanup.callback(asyncio.create_task(self._keep_pinging()).cancel)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.is_admitted:
            self.heard_at = time.monotonic()
            self.bucket.spend()
            is_short = text_data is not None and len(text_data.encode()) <= MOST_BYTES
            await self.handle(text_data if is_short else None)

    async def send(self, *arguments: Any, **keywords: Any) -> None:
        self.sent_at = time.monotonic()
        await super().send(*arguments, **keywords)

    async def turn_away(self, code: Close) -> None:
        """Close the socket, and let go of everything without waiting for the client's answer."""
        self.is_admitted = False
        await self.close(code.value)
        self.cleanup.close()

    async def guarded(self, work: Awaitable[None]) -> None:
        """Await some work, and close the socket if it fails. The client may then reconnect."""
        try:
            await work
        except StopConsumer:
            raise
        except TurnedAwayError as refusal:
            await self.turn_away(refusal.code)
        except Exception as error:
            log_failure(f"a socket of {self.scope['path']}", error)
            await self.turn_away(Close.TRY_AGAIN)

    def _is_same_origin(self) -> bool:
        """Return whether our own page opened the socket. Channels' check would accept any port."""
        headers = dict(self.scope["headers"])
        host = headers.get(b"host", b"")
        own = (
            [settings.SITE_URL.encode()]
            if settings.SITE_URL
            else [b"http://" + host, b"https://" + host]
        )
        return headers.get(b"origin") in own

    async def _keep_pinging(self) -> None:
        """Send a heartbeat whenever either end has been quiet for long."""
        check_at = time.monotonic() + SESSION_CHECK * random.uniform(0.5, 1)
        while self.is_admitted:
            now, answer_by = time.monotonic(), self.heard_at + self.max_silence
            if (wait := min(self.sent_at + PING_SECONDS, answer_by) - now) > 0.01:
                await asyncio.sleep(wait + -(now + wait) % TICK)
                continue
            if now + PING_SECONDS < answer_by:
                await self.send("pong")  # it asks for no answer, which would cost as much again
            else:
                await self._require_answer()
            if self.is_admitted and now > check_at:
                check_at = now + SESSION_CHECK
                await self.guarded(self.check_session())

    async def _require_answer(self) -> None:
        """Ping the client, and close the socket if nothing comes back in time."""
        asked_at = time.monotonic()
        await self.send("ping")
        await asyncio.sleep(PING_SECONDS)
        if self.heard_at < asked_at:
            await self.turn_away(Close.TRY_AGAIN)
