"""Reaching open sockets. News says "look again" or carries a phrase, so some may be lost."""

import asyncio
import logging
from functools import partial
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction
from redis import RedisError

logger = logging.getLogger(__name__)


async def announce(group: str, **news: Any) -> None:
    layer = get_channel_layer()
    assert layer
    try:
        async with asyncio.timeout(1):
            await layer.group_send(group, {"type": "changed", **news})
    except (RedisError, OSError) as error:
        logger.warning("%s missed some news: %r", group, error)


def announce_on_commit(group: str, **news: Any) -> None:
    transaction.on_commit(partial(async_to_sync(announce), group, **news))
