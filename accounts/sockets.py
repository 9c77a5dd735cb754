"""Reaching open sockets. News only ever says "look again", so losing some is harmless."""

import asyncio
import logging
from functools import partial
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.http import HttpRequest
from redis import RedisError

from .models import User

logger = logging.getLogger(__name__)


def user_group(user_id: int) -> str:
    return f"user.{user_id}"


async def announce(group: str, **news: Any) -> None:
    layer = get_channel_layer()
    assert layer
    try:
        async with asyncio.timeout(1):
            await layer.group_send(group, {"type": "changed", **news})
    except (RedisError, OSError) as error:
        logger.warning("%s missed some news: %r", group, error)


def announce_on_commit(group: str) -> None:
    transaction.on_commit(partial(async_to_sync(announce), group))


def session_user(session_key: str | None) -> User | None:
    """Whom a session belongs to right now: nobody after a sign-out or a new password."""
    request = HttpRequest()
    request.session = SessionStore(session_key)
    user = get_user(request)
    return user if isinstance(user, User) else None
