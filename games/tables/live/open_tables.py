"""Holds one `LiveTable` for each game that this process has a client at, or has claimed."""

import asyncio
from contextvars import Context

from ddzsite.common.broadcast import subscribe, unsubscribe

from ..table import Table
from .due_moves import make_due_moves
from .live_table import LiveTable

_tables: dict[int, LiveTable] = {}
# A table must not refer to its task: once cancelled, the task's traceback refers to the table.
_tasks: dict[int, asyncio.Task[None]] = {}


async def hold(game_id: int, just_read: Table | None = None) -> LiveTable:
    """Return a game's table as it now stands. It stays open until every holder has released it."""
    if (live := _tables.get(game_id)) is None:
        live = _tables[game_id] = LiveTable(game_id)
    live.holders += 1
    try:
        await subscribe(Table.group_of(game_id), live.receive)  # first, so that no move is missed
        await live.reload(just_read)
    except BaseException:
        release(live)
        raise
    if not is_moving(live):
        _tasks[game_id] = asyncio.create_task(make_due_moves(live), context=Context())
    return live


def release(live: LiveTable) -> None:
    live.holders -= 1
    if not live.holders:
        del _tables[live.game_id]
        unsubscribe(Table.group_of(live.game_id), live.receive)
        if task := _tasks.pop(live.game_id, None):
            task.cancel()


def is_moving(live: LiveTable) -> bool:
    """Return whether a table's task is running. It ends if a move fails."""
    return live.game_id in _tasks and not _tasks[live.game_id].done()


def loaded() -> list[LiveTable]:
    """Return the open tables that have been read from the database."""
    return [live for live in _tables.values() if live.is_loaded]
