"""Plumbing that both apps use. It knows nothing of either."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

Handler = Callable[[HttpRequest], HttpResponse]  # what a middleware wraps
