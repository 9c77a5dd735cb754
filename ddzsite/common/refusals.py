"""Turns a request down, in words for the player."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import reswap, retarget


class RefusalError(Exception):
    """A request that is turned down. The message is for the player; `link` is a way onward."""

    def __init__(
        self, message: str, status: int = 409, link: tuple[str, str] | None = None
    ) -> None:
        super().__init__(message)
        self.status = status
        self.link = link  # (address, label)


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, RefusalError):
            return None
        if getattr(request, "htmx", False):
            notice = render(request, "site/notice.html", {"refusal": error}, status=error.status)
            return reswap(retarget(notice, "#notices"), "innerHTML")
        return render(request, "refusal.html", {"refusal": error}, status=error.status)
