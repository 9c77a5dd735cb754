"""Runs the command that the command line names, once the database is ready for it."""

import sys
from argparse import ArgumentParser

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import (
    CommandError,
    execute_from_command_line,
    get_commands,
    load_command_class,
)
from django.core.management.base import handle_default_options
from django.db import DatabaseError

from . import __version__
from .datadir import choose_numba_cache, migrate

OWN_APPS = ("ddzsite", "games", "accounts")
FROM_DJANGO = {
    "createsuperuser": "Makes an admin, who signs in at /admin/.",
    "changepassword": "Sets a user's password.",
}


def dispatch() -> None:
    try:
        _run(sys.argv[1:])
    except (CommandError, ImproperlyConfigured, DatabaseError, OSError) as error:
        if "--traceback" in sys.argv:
            raise
        # These are the operator's to mend, and a traceback would only hide the cause.
        cause = "can't use the database: " if isinstance(error, DatabaseError) else ""
        sys.exit(f"ddz: {cause}{error}")


def _run(arguments: list[str]) -> None:
    match arguments:
        case ["--version" | "version"]:
            print(__version__)
        case [] | ["--help" | "-h" | "help"]:
            django.setup()
            print(_overview())
        case [name, *options]:
            # `runserver` sets Django up in its own way, so as to outlive a broken edit.
            if name != "runserver" and not {"--help", "-h"} & set(options):
                _prepare_for(name, options)
            execute_from_command_line()


def _prepare_for(name: str, options: list[str]) -> None:
    """Check the key and migrate, if the command's `requires_migrations_checks` asks for tables."""
    parser = ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--settings")
    parser.add_argument("--pythonpath")
    handle_default_options(parser.parse_known_args(options)[0])
    django.setup()
    from .secret_key import load_secret_key, record_key  # models need Django to be set up

    app = get_commands().get(name)
    if name == "migrate":
        load_secret_key()
    elif app and load_command_class(app, name).requires_migrations_checks:
        load_secret_key()
        migrate()
        record_key()
        choose_numba_cache()


def _overview() -> str:
    own = {
        name: load_command_class(app, name).help
        for name, app in sorted(get_commands().items())
        if app.partition(".")[0] in OWN_APPS
    }
    commands = {"serve": own["serve"]} | own | FROM_DJANGO
    return "\n".join(
        [
            "usage: ddz COMMAND [OPTIONS]",
            "",
            *(f"  {name:<17}{text.splitlines()[0]}" for name, text in commands.items()),
            "",
            "`ddz COMMAND --help` describes one, and `ddz --version` gives the version.",
            "Django's own commands work too, and `ddz help --commands` lists them.",
        ]
    )
