"""Dumps and loads a PostgreSQL database, and fills one from SQLite."""

import os
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import Model

from ddzsite.secret_key import require_right_key

from . import sqlite
from .tables import require_every_table


def dump(copy: Path) -> None:
    require_every_table(connection, "the database")
    require_right_key()
    _run_on_database("pg_dump", "--format=custom", f"--file={copy}")
    _run("pg_restore", ["pg_restore", f"--file={os.devnull}", str(copy)])  # reads all of it


def load(copy: Path) -> None:
    _run_on_database("pg_restore", "--single-transaction", "--no-owner", str(copy))


def load_from_sqlite(copy: Path) -> None:
    """Migrate both databases, then copy every row, in one transaction."""
    # In a process of its own, since data migrations write to the default database.
    _run(
        "migrating the backup",
        [sys.executable, "-m", "django", "migrate", "--settings=ddzsite.settings"],
        DATABASE_URL=f"sqlite:///{quote(str(copy))}",
        PYTHONPATH=str(settings.PACKAGE_DIR.parent),
    )
    models = list(apps.get_models(include_auto_created=True))
    with sqlite.opened(copy) as source, transaction.atomic():
        call_command("migrate", interactive=False, verbosity=0)
        with connection.cursor() as cursor:
            cursor.execute("SET CONSTRAINTS ALL DEFERRED")  # a migration may have undone that
            for model in models:
                _copy_table(model, source.alias)
            for statement in connection.ops.sequence_reset_sql(no_style(), models):
                cursor.execute(statement)


def _copy_table(model: type[Model], source: str) -> None:
    fields, name = model._meta.concrete_fields, connection.ops.quote_name
    table = name(model._meta.db_table)
    columns = ", ".join(name(str(field.column)) for field in fields)
    rows = model._base_manager.using(source).values_list(*(field.attname for field in fields))
    with connection.cursor() as cursor, connection.wrap_database_errors:
        cursor.execute(f"DELETE FROM {table}")  # migrating made permissions, with other keys
        with cursor.copy(f"COPY {table} ({columns}) FROM STDIN") as target:
            for row in rows.iterator():
                pairs = zip(fields, row, strict=True)
                target.write_row([field.get_db_prep_save(one, connection) for field, one in pairs])


def _run_on_database(program: str, *arguments: str) -> None:
    """Run one of PostgreSQL's programs, connected just as the site is."""
    from psycopg import conninfo, pq  # installed only with the postgres extra

    known = {option.keyword.decode() for option in pq.Conninfo.get_defaults()}
    options = {key: one for key, one in connection.get_connection_params().items() if key in known}
    # Any user of the machine can read a command line.
    login = {"PGPASSWORD": str(options.pop("password"))} if "password" in options else {}
    _run(program, [program, f"--dbname={conninfo.make_conninfo(**options)}", *arguments], **login)


def _run(what: str, command: list[str], **environment: str) -> None:
    try:
        subprocess.run(command, env=os.environ | environment, check=True, capture_output=True)
    except OSError as error:
        raise CommandError(f"can't run {command[0]}: {error.strerror}") from None
    except subprocess.CalledProcessError as error:
        cause = " ".join(error.stderr.decode(errors="replace").split())[-400:]
        raise CommandError(f"{what} failed: {cause or f'status {error.returncode}'}") from None
