from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest

from ddzsite.common.limits import client_address

from .limits import FAILED_SIGN_INS, FAILED_SIGN_INS_BY_NAME
from .models import User
from .names import name_key


class LimitedBackend(ModelBackend):
    """Limits wrong passwords here, so that every form that asks for one is covered."""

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
