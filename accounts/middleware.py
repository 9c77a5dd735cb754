from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from ddzsite.common import Handler
from ddzsite.common.broadcast import announce_on_commit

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
        before = known_user(request)
        guest_id = before.pk if before and before.is_guest else None
        response = get_response(request)
        account = known_user(request)
        if guest_id and account and account.pk != guest_id:
            for sentence in merge_guest(guest_id, account):
                messages.success(request, sentence)
        return response

    return handle
