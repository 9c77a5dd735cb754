"""Lets a page's thread wait for a worker."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from asgiref.sync import async_to_sync
from django.db import close_old_connections, connection
from django.utils.translation import gettext as _

from ddzsite.common.refusals import RefusalError

from .questions import are_loading

T = TypeVar("T")


def prepare_to_wait() -> None:
    """Refuse a page that would have to wait for the bots to compile, or else free its connection.

    The tables draw on the same pool of database connections.
    """
    if are_loading():
        raise RefusalError(_("The bots are getting ready. Please try again in a moment."), 503)
    return_connection()


def return_connection() -> None:
    if not connection.in_atomic_block:
        close_old_connections()


def wait_for(question: Callable[[], Awaitable[T]]) -> T:
    prepare_to_wait()
    return async_to_sync(question)()
