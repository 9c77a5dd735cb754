"""Does what falls due at a table: the bots' moves, autopilot, automatic passes and time-outs."""

import asyncio
import logging
from contextlib import suppress
from typing import NamedTuple

from django.utils import timezone

from games import workers
from games.bots.bot import FULL_EFFORT, as_move
from games.engine.cards import pick
from games.engine.moves import Bid, Double, Lay
from games.models import Actor
from games.tables.capacity import capacity
from games.tables.moves import set_autopilot
from games.tables.schedule import Duty, Task, next_duty
from games.tables.table import Table

from .live_table import LiveTable

logger = logging.getLogger(__name__)
ACTORS = {Task.BOT: Actor.BOT, Task.AUTOPILOT: Actor.AUTOPILOT, Task.AUTO_PASS: Actor.AUTO_PASS}


class Plan(NamedTuple):
    move: Bid | Double | Lay
    actor: Actor
    effort: int | None = None


async def attend(live: LiveTable) -> None:
    plans: dict[tuple[int, Task], Plan] = {}  # the last one, so that a redraw costs no new thought
    while True:
        live.changed.clear()
        table, noticed = live.table, timezone.now()
        duty = next_duty(table, live.index)
        if duty is None:
            await live.changed.wait()
        elif duty.task is Task.TIME_OUT:
            if await _falls_due(live, duty):
                await _time_out(live, duty)
        elif not duty.is_standby or await _falls_due(live, duty):
            key = table.ply, duty.task
            if key not in plans:  # thinking comes first, so that it counts towards the pause
                plans = {key: await _plan(table, duty)}
            if await _falls_due(live, duty):
                await live.move(table.ply, duty.seat, *plans[key])
                # A move that fell due while the table was closed is not the server running late.
                capacity.note_lateness((timezone.now() - max(duty.due, noticed)).total_seconds())


async def _falls_due(live: LiveTable, duty: Duty) -> bool:
    """Waits for the duty's time. False if the table changes first."""
    wait = (duty.due - timezone.now()).total_seconds()
    with suppress(TimeoutError):
        async with asyncio.timeout(wait):
            await live.changed.wait()
    return not live.changed.is_set()


async def _time_out(live: LiveTable, duty: Duty) -> None:
    await live.reload()  # news of a longer clock, or of the move, may have been lost
    if next_duty(live.table, live.index) == duty:
        seat = live.table.seats[duty.seat]
        await live.alter(set_autopilot, seat, on=True, timed_out=True)


async def _plan(table: Table, duty: Duty) -> Plan:
    if table.state.must_pass:
        return Plan(Lay(), ACTORS[duty.task])
    view = table.view(duty.seat)
    try:
        choice, effort, is_fallback = await workers.choose(duty.level, view.position)
        move = as_move(choice, view)
        table.state.apply(duty.seat, move)
    except Exception:
        logger.exception("game %s: the bot in seat %s failed", table.game, duty.seat)
        plays = table.state.legal_plays()
        return Plan(Lay(pick(view.hand, plays[0].ranks)) if plays else Bid(0), Actor.FALLBACK)
    if is_fallback:
        logger.error("game %s: the planner moved for the bot in seat %s", table.game, duty.seat)
        return Plan(move, Actor.FALLBACK)
    if effort == FULL_EFFORT or isinstance(move, Bid):
        return Plan(move, ACTORS[duty.task])
    logger.info("game %s: under load, ply %s had %s%% of its search", table.game, table.ply, effort)
    return Plan(move, ACTORS[duty.task], effort)
