"""Stores the secret key, checks that it is the database's, and replaces it.

Sessions are signed with it, and a guest has nothing but a session. So a site with users refuses to
run under any other key.
"""

import secrets
from os import environ

from django.conf import settings
from django.contrib.auth import get_user_model
from django.contrib.sessions.models import Session
from django.core.exceptions import ImproperlyConfigured
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.models import Model
from django.utils.crypto import salted_hmac
from filelock import FileLock

from accounts.sessions import sign_guests_sessions_again

from .datadir import make_data_dir
from .environment import read_key
from .models import KeyFingerprint

IF_LOST = "If it is lost for good, or has leaked, run `ddz replace_key`."


def load_secret_key() -> None:
    """Store a new site's key, and refuse a key that is missing or is not the database's."""
    if not key_is_stored():
        with FileLock(make_data_dir() / "secret_key.lock"):
            if key := read_key(settings.SECRET_KEY_FILE):  # another process has just made it
                settings.SECRET_KEY = key
            elif not _has_rows(get_user_model()):
                store_key(settings.SECRET_KEY)
    require_right_key()


def require_right_key(database: str = DEFAULT_DB_ALIAS) -> None:
    if not key_is_stored():
        raise ImproperlyConfigured(
            f"{settings.SECRET_KEY_FILE} is missing, blank or unreadable, and the database has "
            "users. Put it back (a backup is a zip that holds it), or set DDZ_SECRET_KEY to it. "
            + IF_LOST
        )
    if not key_fits(database):
        source = "DDZ_SECRET_KEY" if environ.get("DDZ_SECRET_KEY") else settings.SECRET_KEY_FILE
        raise ImproperlyConfigured(
            f"{source} is not this database's secret key, and would sign every guest out. "
            f"Put the right one back (a backup is a zip that holds it). {IF_LOST}"
        )


def key_is_stored() -> bool:
    """Return whether the next start would have the key that this process has."""
    return settings.SECRET_KEY in (
        environ.get("DDZ_SECRET_KEY"),
        read_key(settings.SECRET_KEY_FILE),
    )


def key_fits(database: str = DEFAULT_DB_ALIAS) -> bool:
    """Return whether this process's key is the database's. Any key fits one with no users."""
    if not _has_rows(get_user_model(), database):
        return True
    if _has_rows(KeyFingerprint, database):
        return KeyFingerprint.objects.using(database).filter(digest=_fingerprint()).exists()
    # Releases before 0.3 kept no fingerprint, but only the right key can read their sessions.
    sessions = Session.objects.using(database).order_by("-expire_date")
    return not sessions.exists() or any(one.get_decoded() for one in sessions.iterator())


def record_key() -> None:
    """Note in the migrated database that this process's key is its key."""
    if not KeyFingerprint.objects.filter(digest=_fingerprint()).exists():
        KeyFingerprint.objects.update_or_create(pk=1, defaults={"digest": _fingerprint()})


def store_key(key: str) -> None:
    """Write the key's file, readable by its owner alone, and never half written."""
    draft = make_data_dir() / "secret_key.new"
    draft.touch(mode=0o600)
    draft.write_text(key)
    draft.replace(settings.SECRET_KEY_FILE)


def replace_key(*, keep_guests: bool) -> int:
    """Make DDZ_SECRET_KEY, or else a new key, the database's. Return how many guests are kept.

    The old key is not needed, so a run that was cut short can be repeated.
    """
    if not environ.get("DDZ_SECRET_KEY"):
        settings.SECRET_KEY = secrets.token_urlsafe(50)
        store_key(settings.SECRET_KEY)
    elif _has_rows(get_user_model()) and key_fits():
        raise ImproperlyConfigured(
            "DDZ_SECRET_KEY is the key in use. Set it to the new key, and run this again."
        )
    with transaction.atomic():
        record_key()
        if not keep_guests:
            Session.objects.all().delete()
        return sign_guests_sessions_again()


def _fingerprint() -> str:
    return salted_hmac("key fingerprint", "", algorithm="sha256").hexdigest()


def _has_rows(model: type[Model], database: str = DEFAULT_DB_ALIAS) -> bool:
    """Return whether the model has rows, in a database that may not be migrated yet."""
    tables = connections[database].introspection.table_names()
    return model._meta.db_table in tables and model._default_manager.using(database).exists()
