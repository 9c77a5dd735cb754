"""Prepares the data folder, and migrates and locks the database."""

import os
import shutil
from contextlib import AbstractContextManager, nullcontext
from math import ceil
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock, Timeout

MIB = 1024 * 1024
# SQLite changes a table by copying it, and the copy goes through its write-ahead log first.
FREE_SIZES_TO_MIGRATE = 4


def make_data_dir() -> Path:
    folder: Path = settings.DATA_DIR
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def sqlite_file() -> Path:
    return Path(connection.settings_dict["NAME"]).resolve()


def choose_numba_cache() -> None:
    """Have numba keep compiled code in the data folder, if it can't beside the source.

    A service's user seldom has a cache folder, and without one every new worker compiles again.
    """
    if not os.environ.get("NUMBA_CACHE_DIR") and not os.access(settings.PACKAGE_DIR, os.W_OK):
        os.environ["NUMBA_CACHE_DIR"] = str(make_data_dir() / "numba")


def migrate() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        with FileLock(make_data_dir() / "migrate.lock"):
            call_command("migrate", interactive=False, verbosity=0)


def require_room_to_migrate(plan: list[object], **signal: Any) -> None:
    """Refuse to begin migrations that could fill a SQLite database's disk."""
    if not plan or connection.vendor != "sqlite" or not (path := sqlite_file()).exists():
        return
    size = sum(file.stat().st_size for file in (path, Path(f"{path}-wal")) if file.exists())
    needed, free = FREE_SIZES_TO_MIGRATE * size, shutil.disk_usage(path.parent).free
    if free < needed:
        raise CommandError(
            f"upgrading {path} needs {ceil(needed / MIB)} MiB of free disk, "
            f"{FREE_SIZES_TO_MIGRATE} times its size, and {free // MIB} MiB are free. "
            "The upgrade has not begun. Make room, and try again."
        )


def server_lock() -> AbstractContextManager[object]:
    """Take the lock that a server holds on its SQLite file, or refuse.

    Two servers on one file would hear none of each other's moves.
    """
    if connection.vendor != "sqlite":
        return nullcontext()
    connection.ensure_connection()
    try:
        return FileLock(f"{sqlite_file()}.lock").acquire(blocking=False)
    except Timeout:
        raise CommandError(
            f"another `ddz serve` is using {sqlite_file()}. Stop it first. A second site needs its "
            "own DDZ_DATA_DIR, and several processes for one site need PostgreSQL and Redis."
        ) from None
