"""What every response needs, whichever app made it."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django_htmx.http import HttpResponseClientRedirect

from .common import Handler, is_htmx

POLICY = (
    "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; "
    "object-src 'none'; img-src 'self' data:"
)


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
    """A redirect moves the whole page, also when htmx asked."""

    def handle(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if is_htmx(request) and isinstance(response, HttpResponseRedirect):
            return HttpResponseClientRedirect(response.url)
        return response

    return handle
