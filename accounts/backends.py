"""Checks passwords. Stored sessions name the class by its path, so moving it signs everyone out."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest

from ddzsite.common.limits import Limit, client_address

from .models import User
from .names import name_key

FAILED_SIGN_INS_BY_NAME = Limit("sign-in by name and address", 10, 10)
FAILED_SIGN_INS = Limit("sign-in by address", 200, 10)


class LimitedBackend(ModelBackend):
    """Checks a password as Django does, under a rate limit on wrong ones that covers every form."""

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **kwargs: Any,
    ) -> User | None:
        address = client_address(request) if request else ""
        name = name_key(username or "")
        # Guesses count against one password, so a new one, however it was set, starts afresh.
        hashed = User.objects.filter(name_key=name).values_list("password", flat=True).first()
        limits = {
            FAILED_SIGN_INS_BY_NAME: f"{address} {name} {hashed}",
            FAILED_SIGN_INS: address,
        }
        for limit, who in limits.items():
            limit.spend(who)
        if user := super().authenticate(request, username, password, **kwargs):
            for limit, who in limits.items():
                limit.refund(who)
        return user
