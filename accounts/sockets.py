"""What an open socket needs to know about its user."""

from collections.abc import Mapping

from django.contrib.auth import get_user
from django.http import HttpRequest

from .models import User
from .sessions import find_session


def user_group(user_id: int) -> str:
    return f"user.{user_id}"


def session_user(cookies: Mapping[str, str]) -> User | None:
    """Whom a session belongs to right now: nobody after a sign-out or a new password."""
    request = HttpRequest()
    request.session, _cookie = find_session(cookies)
    user = get_user(request)
    return user if isinstance(user, User) else None
