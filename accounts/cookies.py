"""Our cookies have names of their own, as every Django site on a host shares Django's.

A browser that still holds ours under Django's names is moved over.
"""

from collections.abc import Mapping

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest, HttpResponse

from ddzsite.common import Handler

DJANGOS_SESSION = "sessionid"


class MessageStorage(CookieStorage):
    cookie_name = "ddz_messages"


def session_key_in(cookies: Mapping[str, str]) -> str | None:
    if ours := cookies.get(settings.SESSION_COOKIE_NAME):
        return ours
    key = cookies.get(DJANGOS_SESSION, "")
    return key if key.isalnum() and SessionStore().exists(key) else None  # or another site's


def adopt_old_cookies(get_response: Handler) -> Handler:
    def handle(request: HttpRequest) -> HttpResponse:
        cookies = request.COOKIES
        for ours, djangos in (
            (settings.CSRF_COOKIE_NAME, "csrftoken"),
            (settings.LANGUAGE_COOKIE_NAME, "django_language"),
        ):
            if djangos in cookies:
                cookies.setdefault(ours, cookies[djangos])
        if settings.SESSION_COOKIE_NAME not in cookies and (key := session_key_in(cookies)):
            request.session = SessionStore(key)
            request.session.modified = True  # so that the response sets our cookie
        return get_response(request)

    return handle
