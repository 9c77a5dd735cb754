"""Runs the tasks that features keep going beside the server."""

import asyncio
from collections.abc import Callable, Coroutine
from contextvars import Context
from typing import Any

Work = Callable[[], Coroutine[Any, Any, None]]
_tasks: dict[Work, asyncio.Task[None] | None] = {}


def run_beside_server(work: Work) -> None:
    """Have a coroutine function run for as long as the server does."""
    _tasks[work] = None


def start_tasks() -> None:
    """Start those that aren't running. `serve` calls this, and so do sockets, for other servers."""
    for work, task in _tasks.items():
        if task is None or task.done():
            _tasks[work] = asyncio.get_event_loop().create_task(work(), context=Context())
