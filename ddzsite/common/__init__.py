"""Plumbing that both apps use. It knows nothing of either."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

Handler = Callable[[HttpRequest], HttpResponse]  # what a middleware wraps


def is_htmx(request: HttpRequest) -> bool:
    """django-htmx's `request.htmx`, which Django's own type lacks."""
    return bool(getattr(request, "htmx", False))
