"""Identifies a socket's user, and tells the socket when that user changes."""

from collections.abc import Mapping
from typing import Any

from django.contrib.auth import get_user
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.http import HttpRequest

from ddzsite.common.broadcast import announce_on_commit

from .models import User
from .sessions import find_session


def user_group(user_id: int) -> str:
    return f"user.{user_id}"


def session_user(cookies: Mapping[str, str]) -> User | None:
    """Return the user whom the cookies sign in now, or None after a sign-out or a new password."""
    request = HttpRequest()
    request.session, _cookie = find_session(cookies)
    user = get_user(request)
    return user if isinstance(user, User) else None


@receiver([post_save, post_delete], sender=User)
def tell_sockets(instance: User, created: bool = False, **kwargs: Any) -> None:
    """Have a user's sockets check their session, so that a ban or new password ends them now."""
    if not created and kwargs.get("update_fields") != {"last_login"}:
        announce_on_commit(user_group(instance.pk))
