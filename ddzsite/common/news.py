"""Sends events to open sockets. An event says "reload" or carries a phrase, so it may be lost."""

import asyncio
import logging
from functools import partial
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction
from redis import RedisError

logger = logging.getLogger(__name__)


async def announce(group: str, **event: Any) -> None:
    """Send an event to a channel group, and only log a failure."""
    layer = get_channel_layer()
    assert layer
    try:
        async with asyncio.timeout(1):
            await layer.group_send(group, {"type": "changed", "group": group, **event})
    except (RedisError, OSError) as error:
        logger.warning("%s missed an event: %r", group, error)


def announce_on_commit(group: str, **event: Any) -> None:
    transaction.on_commit(partial(async_to_sync(announce), group, **event))
