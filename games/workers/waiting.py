"""How a page waits for a worker."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from asgiref.sync import async_to_sync
from django.db import close_old_connections, connection

T = TypeVar("T")


def return_connection() -> None:
    """Comes before any long wait, as the tables draw on the same pool."""
    if not connection.in_atomic_block:
        close_old_connections()


def wait_for(question: Callable[[], Awaitable[T]]) -> T:
    return_connection()
    return async_to_sync(question)()
