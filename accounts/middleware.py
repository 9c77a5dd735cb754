from django.contrib import messages
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from ddzsite.common import Handler
from ddzsite.common.broadcast import announce_on_commit
from ddzsite.common.refusals import RefusalError, refusal_response

from .guests import known_user, merge_guest
from .models import User
from .sockets import user_group


def note_visit(get_response: Handler) -> Handler:
    """Renew the session once a day, and tell a user's sockets when a request has ended it."""

    def handle(request: HttpRequest) -> HttpResponse:
        user, today = known_user(request), timezone.localdate()
        if user is None:
            return get_response(request)
        if request.session.get("renewed") != today.isoformat():
            request.session["renewed"] = today.isoformat()
        if user.last_seen != today:
            User.objects.filter(pk=user.pk).update(last_seen=today)
            user.last_seen = today
        group, session_key = user_group(user.pk), request.session.session_key
        response = get_response(request)
        if request.session.session_key != session_key:
            announce_on_commit(group)
        return response

    return handle


def carry_guest_along(get_response: Handler) -> Handler:
    """Merge a guest into the account that they sign in to, on whichever page they do it."""

    def handle(request: HttpRequest) -> HttpResponse:
        guest = known_user(request)
        if request.method != "POST" or guest is None or not guest.is_guest:
            return get_response(request)
        guest_id, key = guest.pk, request.session.session_key
        data, expiry = dict(request.session.items()), request.session.get_expiry_date()
        response = get_response(request)
        if (account := known_user(request)) is None or account.pk == guest_id:
            return response
        try:
            for sentence in merge_guest(guest_id, account):
                messages.success(request, sentence)
        except Exception as error:
            # Signing in has deleted the guest's session. Put it back under the cookie's own key.
            request.session.flush()
            Session.objects.save(str(key), data, expiry)
            request.session, request.user = SessionStore(key), guest
            if not isinstance(error, RefusalError):
                raise
            return refusal_response(request, error)
        return response

    return handle
