"""What an open socket needs to know about its user."""

from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest

from .models import User


def user_group(user_id: int) -> str:
    return f"user.{user_id}"


def session_user(session_key: str | None) -> User | None:
    """Whom a session belongs to right now: nobody after a sign-out or a new password."""
    request = HttpRequest()
    request.session = SessionStore(session_key)
    user = get_user(request)
    return user if isinstance(user, User) else None
