"""Finds a browser's session among its cookies, and keeps guests' sessions over a change of key.

A guest's cookie is their only credential, and cookies ignore ports. One that this database doesn't
know may be another site's, or ours from before a start on the wrong database. So it is never
deleted or overwritten: this site takes the first free name of ddz_session, ddz_session_2 and so on.
"""

from collections.abc import Mapping
from itertools import count

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.messages.storage.cookie import CookieStorage
from django.contrib.sessions import middleware
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core.signing import Signer
from django.http import HttpRequest, HttpResponse

from .models import User

# Version 0.1 set its cookies under Django's own names, which other sites on a host share.
OLD_SESSION_COOKIE = "sessionid"
OLD_COOKIES = {
    settings.CSRF_COOKIE_NAME: "csrftoken",
    settings.LANGUAGE_COOKIE_NAME: "django_language",
}
MOST_COOKIES = 180  # that a browser keeps for one host


class MessageStorage(CookieStorage):
    cookie_name = "ddz_messages"


class SessionMiddleware(middleware.SessionMiddleware):
    """Shows Django's middleware this site's cookie alone, under the one name that it expects."""

    def process_request(self, request: HttpRequest) -> None:
        cookies = request.COOKIES
        request.session, request.META["SESSION_COOKIE_NAME"] = find_session(cookies)
        cookies.pop(settings.SESSION_COOKIE_NAME, None)
        if key := request.session.session_key:
            cookies[settings.SESSION_COOKIE_NAME] = key
        for name, old_name in OLD_COOKIES.items():
            if old_name in cookies:
                cookies.setdefault(name, cookies[old_name])

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        if cookie := response.cookies.pop(settings.SESSION_COOKIE_NAME, None):
            name = request.META["SESSION_COOKIE_NAME"]
            cookie.set(name, cookie.value, cookie.coded_value)
            response.cookies[name] = cookie
        return response


def find_session(cookies: Mapping[str, str]) -> tuple[SessionStore, str]:
    """Return the session that a cookie names in this database, or a new one, and its cookie."""
    for name, key in _session_keys(cookies).items():
        if not (session := SessionStore(key)).keys():
            continue
        if name == OLD_SESSION_COOKIE:
            session.modified = True  # so that the response sets the new cookie
            return session, _free_name(cookies)
        return session, name
    return SessionStore(), _free_name(cookies)


def _session_keys(cookies: Mapping[str, str]) -> dict[str, str]:
    """Return the session keys to try, by cookie name and in order. Version 0.1's cookie is last."""
    ours = sorted(name for name in cookies if name.startswith(settings.SESSION_COOKIE_NAME))
    names = [*ours[:MOST_COOKIES], OLD_SESSION_COOKIE]
    keys = {name: cookies[name] for name in names if cookies.get(name, "").isalnum()}
    if len(keys) <= 1:
        return keys
    # One query, however many cookies a request brings.
    stored = set(Session.objects.filter(pk__in=keys.values()).values_list("pk", flat=True))
    return {name: key for name, key in keys.items() if key in stored}


def _free_name(cookies: Mapping[str, str]) -> str:
    name, numbers = settings.SESSION_COOKIE_NAME, count(2)
    while cookies.get(name):
        name = f"{settings.SESSION_COOKIE_NAME}_{next(numbers)}"
    return name


class _UncheckedSigner(Signer):
    """Reads what any key has signed. Only for rows of our own database."""

    def unsign(self, signed_value: str) -> str:
        return signed_value.partition(self.sep)[0]


def sign_guests_sessions_again() -> int:
    """Sign guests' sessions with the present key, delete all others, and return how many are kept.

    An account's session may predate a change of password, which only the old key could show.
    """
    kept = 0
    for session in Session.objects.all():
        data = _UncheckedSigner().unsign_object(session.session_data)
        if guest := User.objects.filter(pk=data.get(SESSION_KEY), is_guest=True).first():
            data[HASH_SESSION_KEY] = guest.get_session_auth_hash()
            Session.objects.save(session.pk, data, session.expire_date)
            kept += 1
        else:
            session.delete()
    return kept
