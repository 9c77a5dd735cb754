"""Writes and reads the zip, which holds the key and a copy named for its kind of database."""

import errno
import os
import time
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from ddzsite.datadir import make_data_dir, migrate
from ddzsite.environment import read_key
from ddzsite.secret_key import store_key

from . import postgresql, sqlite

KEY = "secret_key"
# What zipfile raises, depending on which byte is wrong.
UNREADABLE = (BadZipFile, EOFError, KeyError, OSError, RuntimeError, ValueError, zlib.error)


def back_up(path: Path) -> None:
    """Write a backup. It works beside `path`, as the data's own disk may be full or read-only."""
    if os.path.lexists(path):
        raise CommandError(f"can't write {path}: File exists")
    try:
        with TemporaryDirectory(prefix=".ddz-backup-", dir=path.parent) as folder:
            copy, draft = Path(folder, connection.vendor), Path(folder, "backup.zip")
            (sqlite if connection.vendor == "sqlite" else postgresql).dump(copy)
            _pack(copy, draft)
            draft.rename(path)
    except OSError as error:
        raise CommandError(f"can't write {path}: {error.strerror}") from None


def _pack(copy: Path, path: Path) -> None:
    path.touch(mode=0o600)
    with path.open("wb") as file:
        with ZipFile(file, "w", ZIP_DEFLATED) as archive:
            archive.write(copy, copy.name)
            archive.writestr(KEY, settings.SECRET_KEY)
        file.flush()
        os.fsync(file.fileno())
    with ZipFile(path) as archive:
        if archive.testzip():
            raise CommandError("the backup does not read back as it was written")


def restore(path: Path) -> None:
    if connection.introspection.table_names():
        raise CommandError("the database is not empty; restore into a new one, so nothing is lost")
    with TemporaryDirectory(dir=make_data_dir()) as folder:
        copy, key = _unpack(path, Path(folder))
        if (os.environ.get("DDZ_SECRET_KEY") or key) != key:
            raise CommandError(f"DDZ_SECRET_KEY is not the key in {path}; unset it, and try again")
        if copy.name == "sqlite":
            sqlite.check(copy, f"the database in {path}")
        elif connection.vendor == "sqlite":
            raise CommandError(f"{path} is from PostgreSQL; set DATABASE_URL to an empty database")
        # The key comes first: data without it is no use, and would block another try.
        _adopt_key(key)
        if connection.vendor == "sqlite":
            sqlite.load(copy)
        elif copy.name == "sqlite":
            postgresql.load_from_sqlite(copy)
        else:
            postgresql.load(copy)
    migrate()


def _unpack(path: Path, folder: Path) -> tuple[Path, str]:
    try:
        file = path.open("rb")
    except OSError as error:
        raise CommandError(f"can't read {path}: {error.strerror}") from None
    try:
        with file, ZipFile(file) as archive:
            kind = "sqlite" if "sqlite" in archive.namelist() else "postgresql"
            copy, key = archive.extract(kind, folder), archive.read(KEY).decode().strip()
    except UNREADABLE as error:
        if isinstance(error, OSError) and error.errno == errno.ENOSPC:
            raise CommandError(f"can't unpack {path} in {folder.parent}: it is full") from None
        raise CommandError(f"{path} is damaged, or is not a backup: {error}") from None
    if not key:
        raise CommandError(f"{path} is damaged: its secret key is blank")
    return Path(copy), key


def _adopt_key(key: str) -> None:
    """Store a backup's key. Any other is set aside, as the folder's SQLite file may need it."""
    if read_key(settings.SECRET_KEY_FILE) not in ("", key):
        settings.SECRET_KEY_FILE.replace(settings.DATA_DIR / f"{KEY}.{time.time_ns()}")
    store_key(key)
    settings.SECRET_KEY = key
