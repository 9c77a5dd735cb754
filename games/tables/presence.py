"""Tracks who is online. A person is, while any of their pages sends heartbeats.

Heartbeats stay in memory, and in Redis where there are several processes. The database is written
only when someone goes away or comes back.
"""

import asyncio
import time
from datetime import UTC, datetime

from channels.db import database_sync_to_async
from django.conf import settings
from django.core.cache import cache
from django.dispatch import Signal

from accounts.models import User
from ddzsite.common.failures import log_failure

from .models import Presence

# In seconds:
SILENCE = 7  # makes someone away; a page is pinged every 4
FLUSH_INTERVAL = 0.5
OUTAGE = 6  # between two flushes: the server, the database or the machine's clock was out
RELOAD_INTERVAL = 60  # with several processes, to take over the users of one that has died

presence_changed = Signal()  # sent with `user_ids`, who have gone away or come back
_heard: set[int] = set()  # users, since the last flush
_last_heartbeats: dict[int, float] = {}  # by user, for all who are online


def note_heartbeat(user_id: int) -> None:
    """Note that one of a user's pages is alive. It makes no query."""
    _heard.add(user_id)


def mark_present(user_id: int) -> None:
    """Store that a user is online now, without waiting for the next flush."""
    note_heartbeat(user_id)
    if Presence.objects.get_or_create(user_id=user_id)[0].away_since:
        _store_return({user_id})


def away_since(user: User | None) -> datetime | None:
    """Return the last heartbeat of a user who is away, and None for anyone else."""
    presence = getattr(user, "presence", None)
    return presence.away_since if presence else None


async def keep_flushing_heartbeats() -> None:
    """Flush heartbeats for as long as the server runs. An outage makes nobody away."""
    flushed_at = reloaded_at = 0.0
    while True:
        await asyncio.sleep(FLUSH_INTERVAL)
        now = time.time()
        if was_out := abs(now - flushed_at) > OUTAGE:
            _last_heartbeats.clear()  # reloading gives everyone their full time again
        if reloads := was_out or (bool(settings.REDIS_URL) and now - reloaded_at > RELOAD_INTERVAL):
            reloaded_at = now
        try:
            await database_sync_to_async(flush_heartbeats)(now, reloads=reloads)
            flushed_at = now
        except Exception as error:
            log_failure("flushing heartbeats", error)
            flushed_at = 0
            await asyncio.sleep(OUTAGE / 2)


def flush_heartbeats(now: float, *, reloads: bool = False) -> None:
    """Store who has come back and who has fallen silent. With neither, it makes no query."""
    heard = {_heard.pop() for _ in range(len(_heard))}
    if reloads or not heard <= _last_heartbeats.keys():
        online = set(Presence.objects.filter(away_since=None).values_list("user", flat=True))
        for user_id in _last_heartbeats.keys() - online:
            del _last_heartbeats[user_id]
        _last_heartbeats.update(dict.fromkeys(online - _last_heartbeats.keys(), now))
        _store_return(heard - online)
    _last_heartbeats.update(dict.fromkeys(heard, now))
    if settings.REDIS_URL:
        _exchange_with_other_processes(heard, now)
    if silent := _silent_users(now):
        for user_id in silent:
            since = datetime.fromtimestamp(_last_heartbeats.pop(user_id), UTC)
            Presence.objects.filter(user=user_id, away_since=None).update(away_since=since)
        presence_changed.send(None, user_ids=silent)


def _silent_users(now: float) -> set[int]:
    return {user_id for user_id, at in _last_heartbeats.items() if now - at > SILENCE}


def _exchange_with_other_processes(heard: set[int], now: float) -> None:
    """Publish this process's heartbeats, and fetch those of the users who seem silent here."""
    cache.set_many({f"heartbeat.{user_id}": now for user_id in heard}, timeout=SILENCE)
    keys = {f"heartbeat.{user_id}": user_id for user_id in _silent_users(now)}
    _last_heartbeats.update({keys[key]: at for key, at in cache.get_many(keys).items()})


def _store_return(user_ids: set[int]) -> None:
    if Presence.objects.filter(user__in=user_ids).update(away_since=None):
        presence_changed.send(None, user_ids=user_ids)
