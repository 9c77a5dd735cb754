"""Dumps, checks and loads a SQLite database."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.core.management import CommandError
from django.db import DatabaseError, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.utils import ConnectionHandler

from ddzsite.datadir import sqlite_file
from ddzsite.secret_key import require_right_key

from .tables import EMPTY, require_every_table

_NO_ROOM_FOR_INDEX = ("SQLITE_CANTOPEN", "SQLITE_FULL", "SQLITE_IOERR_SHM", "SQLITE_READONLY")


def dump(copy: Path) -> None:
    path = sqlite_file()
    if not path.exists():
        raise CommandError(EMPTY)
    try:
        with _open_for_reading(path, copy.parent) as source, closing(sqlite3.connect(copy)) as to:
            source.backup(to)
    except sqlite3.OperationalError as error:
        raise CommandError(f"can't copy {path} to {copy.parents[1]}: {error}") from None
    except sqlite3.DatabaseError as error:
        raise CommandError(f"{path} is damaged: {error}") from None
    check(copy, str(path))
    with opened(copy) as database:  # the original may be on a disk that can't be written
        require_right_key(database.alias)


@contextmanager
def _open_for_reading(path: Path, spare_folder: Path) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", timeout=20, uri=True)) as source:
        try:
            source.execute("PRAGMA schema_version")
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith(_NO_ROOM_FOR_INDEX):
                raise
        else:
            yield source
            return
    # Even a reader needs an index file beside the database. A running server would have made one,
    # so the files are at rest, and can be copied to where there is room.
    for file in (path, Path(f"{path}-wal")):
        if file.exists():
            shutil.copyfile(file, spare_folder / file.name.replace(path.name, "source"))
    with closing(sqlite3.connect(spare_folder / "source")) as source:
        yield source


def check(copy: Path, name: str) -> None:
    try:
        with opened(copy) as database, database.cursor() as cursor:
            (verdict,) = cursor.execute("PRAGMA integrity_check(1)").fetchone()
            if verdict != "ok":
                raise CommandError(f"{name} is damaged: {verdict.splitlines()[-1]}")
            require_every_table(database, name)
            database.check_constraints()
    except DatabaseError as error:
        raise CommandError(f"{name} is damaged: {error}") from None


def load(copy: Path) -> None:
    """Overwrite the site's database with a copy, in one transaction."""
    try:
        with closing(sqlite3.connect(copy)) as source:
            source.backup(connection.connection)
    except sqlite3.Error as error:
        raise CommandError(f"can't write the database: {error}") from None


@contextmanager
def opened(copy: Path) -> Iterator[BaseDatabaseWrapper]:
    """Open a copy as a second database, which `using(database.alias)` then reads."""
    described = {"ENGINE": "django.db.backends.sqlite3", "NAME": copy}
    database = ConnectionHandler({"default": {}, "backup": described})["backup"]
    connections["backup"] = database
    with closing(database):
        yield database
