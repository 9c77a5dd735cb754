"""Advances contests when they fall due. It sleeps until the next stored deadline, or an event."""

import asyncio
from contextlib import suppress

from channels.db import database_sync_to_async
from django.utils import timezone

from ddzsite.common.broadcast import Event, subscribe, unsubscribe
from ddzsite.common.failures import log_failure

from .contests import SCHEDULER_GROUP
from .models import Contest
from .rounds import advance

# In seconds:
LONGEST_SLEEP = 240  # an event can be lost, or a process die before it sends one
LONGEST_SLEEP_IN_A_CONTEST = 10
PAUSE_AFTER_FAILURE = 3
GATHER = 0.25  # tables that end within this time are dealt with together


async def keep_advancing() -> None:
    """Advance the contests that are due, for as long as the server runs."""
    woken = asyncio.Event()

    async def wake(event: Event) -> None:
        woken.set()

    try:
        while True:
            woken.clear()
            try:
                await subscribe(SCHEDULER_GROUP, wake)  # again, since a group's members expire
                seconds = await database_sync_to_async(advance_due_contests)()
            except Exception as error:
                log_failure("advancing contests", error)
                seconds = PAUSE_AFTER_FAILURE
            await asyncio.sleep(GATHER)
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds - GATHER):
                    await woken.wait()
    finally:
        unsubscribe(SCHEDULER_GROUP, wake)


def advance_due_contests() -> float:
    """Advance every contest that is due, and return the seconds for which none will be."""
    sleeps: list[float] = [LONGEST_SLEEP]
    failed = []
    due = Contest.objects.filter(due_at__lte=timezone.now())
    for contest_id in due.values_list("pk", flat=True):
        try:
            advance(contest_id)
        except Exception as error:  # it must not hold up the other contests
            log_failure(f"contest {contest_id}", error)
            failed.append(contest_id)
    running = Contest.objects.live().exclude(round=0, due_at=None)
    for contest_id, due_at in running.values_list("pk", "due_at"):
        sleeps.append(LONGEST_SLEEP_IN_A_CONTEST)
        if due_at and contest_id not in failed:
            sleeps.append((due_at - timezone.now()).total_seconds())
    return min(sleeps)
