"""Checks that a database holds a site, and all of it."""

from django.core.management import CommandError
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader

EMPTY = "the database is empty; check DDZ_DATA_DIR and DATABASE_URL"


def require_every_table(database: BaseDatabaseWrapper, name: str) -> None:
    """Refuse a database that lacks a table which its own applied migrations call for."""
    present = set(database.introspection.table_names())
    if not present:
        raise CommandError(EMPTY)
    loader = MigrationLoader(database)
    applied = [key for key in loader.applied_migrations if key in loader.graph.nodes]
    if not applied:
        raise CommandError(f"{name} is damaged: it has no list of its migrations")
    if len(applied) < len(loader.applied_migrations):
        raise CommandError(f"{name} is from a later release; upgrade first")
    models = loader.graph.make_state(applied).apps.get_models(include_auto_created=True)
    if missing := {model._meta.db_table for model in models} - present:
        raise CommandError(f"{name} is damaged: it lacks {', '.join(sorted(missing))}")
