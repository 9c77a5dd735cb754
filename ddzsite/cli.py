"""`ddz X` once installed, and `python manage.py X` in a checkout."""

import asyncio
import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ddzsite.settings")
    if sys.platform != "win32":
        import uvloop

        # Before Django starts, as daphne makes its loop when it is imported.
        asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())
    execute_from_command_line()
