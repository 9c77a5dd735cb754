"""The folder that holds the database, the secret key and the collected static files."""

from os import environ
from pathlib import Path

from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from .environment import read_key


def make_data_dir() -> Path:
    folder: Path = settings.DATA_DIR
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def migrate() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        with FileLock(make_data_dir() / "migrate.lock"):
            call_command("migrate", interactive=False, verbosity=0)


def key_is_stored() -> bool:
    """Whether the next start would have the key that this process has."""
    return settings.SECRET_KEY in (
        environ.get("DDZ_SECRET_KEY"),
        read_key(settings.SECRET_KEY_FILE),
    )


def load_secret_key() -> None:
    """A new site stores its key. For one with users, a new key would end every guest's account."""
    if key_is_stored():
        return
    with FileLock(make_data_dir() / "secret_key.lock"):
        if key := read_key(settings.SECRET_KEY_FILE):  # another process has just made it
            settings.SECRET_KEY = key
        elif _has_users():
            raise missing_key_error()
        else:
            store_key(settings.SECRET_KEY)


def store_key(key: str) -> None:
    """Readable by its owner alone, and never half written."""
    draft = make_data_dir() / "secret_key.new"
    draft.touch(mode=0o600)
    draft.write_text(key)
    draft.replace(settings.SECRET_KEY_FILE)


def missing_key_error() -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"{settings.SECRET_KEY_FILE} is missing, blank or unreadable, and the database has users. "
        "Put it back (a backup is a zip that holds it), or set DDZ_SECRET_KEY to it. If it is lost "
        "for good, write 50 random characters into that file: everyone is then signed out, and "
        "guests lose their accounts."
    )


def _has_users() -> bool:
    users = get_user_model()
    return users._meta.db_table in connection.introspection.table_names() and users.objects.exists()
