"""A backup is a zip of the secret key and one consistent copy of the database.

The key belongs in it: without it every session ends, and a guest has no other way back.
"""

import os
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

KEY = "secret_key"


def back_up(path: Path) -> None:
    if not connection.introspection.table_names():
        raise CommandError("the database is empty; check DDZ_DATA_DIR and DATABASE_URL")
    with TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        copy = Path(folder, connection.vendor)
        if connection.vendor == "sqlite":
            with closing(sqlite3.connect(copy)) as target:
                connection.connection.backup(target)
        else:
            _run_postgres("pg_dump", "--format=custom", f"--file={copy}")
        try:
            path.touch(mode=0o600, exist_ok=False)
            with ZipFile(path, "w", ZIP_DEFLATED) as archive:
                archive.write(copy, copy.name)
                archive.writestr(KEY, settings.SECRET_KEY)
        except OSError as error:
            raise CommandError(f"can't write {path}: {error.strerror}") from None


def restore(path: Path) -> None:
    if connection.introspection.table_names():
        raise CommandError("the database is not empty; restore into a new one, so nothing is lost")
    with TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        try:
            with ZipFile(path) as archive:
                copy, key = archive.extract(connection.vendor, folder), archive.read(KEY)
        except OSError as error:
            raise CommandError(f"can't read {path}: {error.strerror}") from None
        except (BadZipFile, KeyError):
            raise CommandError(f"{path} is not a backup of a {connection.vendor} site") from None
        if connection.vendor == "sqlite":
            with closing(sqlite3.connect(copy)) as source:
                source.backup(connection.connection)
        else:
            _run_postgres("pg_restore", "--single-transaction", "--no-owner", copy)
    (settings.DATA_DIR / KEY).touch(mode=0o600)
    (settings.DATA_DIR / KEY).write_bytes(key)


def _run_postgres(program: str, *arguments: str) -> None:
    database = connection.settings_dict
    login = {f"PG{key}": str(database[key]) for key in ("HOST", "PORT", "USER", "PASSWORD")}
    try:
        subprocess.run(
            [program, f"--dbname={database['NAME']}", *arguments],
            env=os.environ | {name: value for name, value in login.items() if value},
            check=True,
        )
    except (OSError, subprocess.CalledProcessError) as error:
        raise CommandError(f"{program} failed: {error}") from None
