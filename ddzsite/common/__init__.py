"""Holds the plumbing that `accounts` and `games` share. It imports neither."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

Handler = Callable[[HttpRequest], HttpResponse]  # what a middleware wraps


def is_htmx(request: HttpRequest) -> bool:
    """Return whether htmx made the request. Django's own type lacks `request.htmx`."""
    return bool(getattr(request, "htmx", False))
