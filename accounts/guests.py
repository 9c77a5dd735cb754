"""A guest is made by a visitor's first POST, and is removed once their cookie has expired."""

import secrets
from datetime import timedelta

from django.conf import settings
from django.contrib.auth import login
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from ddzsite.common.limits import Limit, client_address

from .events import guest_merged
from .models import User

NEW_GUESTS = Limit("guests by address", 300, 10)
REMOVED_AT_ONCE = 500


def known_user(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def current_user(request: HttpRequest) -> User:
    """Return the user, in a view that requires a sign-in."""
    assert isinstance(request.user, User)
    return request.user


def ensure_user(request: HttpRequest) -> User:
    """Return the visitor's user, first making them a guest if they have none."""
    if user := known_user(request):
        return user
    NEW_GUESTS.spend(client_address(request))
    # No chosen name can hold "#".
    guest = User.objects.create_user(f"#{secrets.token_hex(9)}", is_guest=True)
    # Signing in renews the CSRF secret, which would break the forms on the page that is open.
    secret = request.META.get("CSRF_COOKIE")
    login(request, guest)
    if secret:
        request.META["CSRF_COOKIE"] = secret
    return guest


@transaction.atomic
def merge_guest(guest_id: int, account: User) -> list[str]:
    """Move a guest's games into an account, delete the guest, and return what to tell them."""
    if (guest := User.objects.filter(pk=guest_id, is_guest=True).first()) is None:
        return []
    answers = guest_merged.send(User, guest=guest, account=account)
    guest.delete()
    return [sentence for _receiver, told in reversed(answers) for sentence in told or ()]


def remove_idle_guests() -> int:
    """Delete a batch of the guests whose cookies have expired, and return how many."""
    expired = timezone.localdate() - timedelta(days=2, seconds=settings.SESSION_COOKIE_AGE)
    idle = list(User.objects.filter(is_guest=True, last_seen__lt=expired)[:REMOVED_AT_ONCE])
    for guest in idle:
        guest.delete()
    return len(idle)
