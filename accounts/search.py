"""Finds people by name in the admin, in the same way for every list."""

import re

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from .models import User
from .names import name_key

HELP = _(
    "A whole name finds only that player, and “*” before it every name that holds it. "
    "Guests are found by number."
)


def is_partial(term: str) -> bool:
    """Return whether a search means every name that holds the term."""
    key = name_key(term).strip()
    if key.startswith("*"):
        return True
    return key == bare(term) and not User.objects.filter(name_key=key).exists()


def bare(term: str) -> str:
    """Return a search term as a name's key, without its quotes and wildcards."""
    return name_key(term).strip(""" *="'“”「」""")


def users_called(term: str) -> QuerySet[User]:
    key, accounts = bare(term), User.objects.filter(is_guest=False)
    found = accounts.filter(**{"name_key__contains" if is_partial(term) else "name_key": key})
    if guest := re.fullmatch(r"(游客|guest)?\s*(\d{1,17})", key):
        found |= User.objects.filter(is_guest=True, pk=int(guest[2]))
    return found
