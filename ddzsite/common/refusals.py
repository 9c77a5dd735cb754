"""Turns a request down, in words for the player."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import reswap, retarget

from . import is_htmx


class RefusalError(Exception):
    """Turns a request down. The message is for the player; `link` is a way onward."""

    def __init__(
        self, message: str, status: int = 409, link: tuple[str, str] | None = None
    ) -> None:
        super().__init__(message)
        self.status = status
        self.link = link  # (address, label)


class RedirectError(Exception):
    """Sends a page that no longer suits its visitor to the address that is the message."""


def refusal_response(request: HttpRequest, error: RefusalError) -> HttpResponse:
    """Return the refusal as a page, or as a notice if htmx asked."""
    if is_htmx(request):
        notice = render(request, "site/notice.html", {"refusal": error}, status=error.status)
        return reswap(retarget(notice, "#notices"), "innerHTML")
    return render(request, "refusal.html", {"refusal": error}, status=error.status)


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, RedirectError):
            return redirect(str(error))
        return refusal_response(request, error) if isinstance(error, RefusalError) else None
