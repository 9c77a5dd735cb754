"""Sets the content security policy, adapts redirects to htmx, and mends pasted links."""

import re

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import is_valid_path
from django.utils.encoding import escape_uri_path
from django_htmx.http import HttpResponseClientRedirect

from .common import Handler, is_htmx

POLICY = (
    "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; "
    "object-src 'none'; img-src 'self' data:"
)
# The parameters that end a link which the site hands out. Their values are letters and digits.
LINK_PARAMETERS = ("with", "step", "sides")


def content_security_policy(get_response: Handler) -> Handler:
    def handle(request: HttpRequest) -> HttpResponse:
        # Before Safari 16, 'self' doesn't cover the site's own sockets.
        host = request.get_host()
        policy = f"{POLICY}; connect-src 'self' ws://{host} wss://{host}"
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", policy)
        return response

    return handle


def htmx_redirects(get_response: Handler) -> Handler:
    """Make a redirect move the whole page, even when htmx made the request."""

    def handle(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if is_htmx(request) and isinstance(response, HttpResponseRedirect):
            return HttpResponseClientRedirect(response.url)
        return response

    return handle


def trim_pasted_links(get_response: Handler) -> Handler:
    """Redirect a link to itself without the 。, ) or words that a chat app took into its end."""

    def handle(request: HttpRequest) -> HttpResponse:
        if request.method in ("GET", "HEAD") and (link := _trimmed_link(request)):
            return HttpResponseRedirect(link)
        return get_response(request)

    return handle


def _trimmed_link(request: HttpRequest) -> str | None:
    """Return the link that was meant, or None if the request's own is fine or can't be mended."""
    path, query = _trimmed(request.path), request.GET.copy()
    if path == request.path or is_valid_path(request.path):
        path = request.path
    for name in query.keys() & LINK_PARAMETERS:
        query[name] = _trimmed(request.GET.get(name, ""))
    if (path, query.dict()) == (request.path, request.GET.dict()):
        return None
    if not (is_valid_path(path) or is_valid_path(f"{path}/")):  # so it is one of our own
        return None
    return escape_uri_path(path) + (f"?{query.urlencode()}" if query else "")


def _trimmed(text: str) -> str:
    """Return the text up to its first space or non-ASCII character, less closing punctuation."""
    return re.split(r"[^!-~]", text, maxsplit=1)[0].rstrip(".,;:!?)]}>'\"*~")
