"""Starts `ddz X` once installed, and `python manage.py X` in a checkout.

Every worker imports this module again, as multiprocessing does, so it imports Django late.
"""

import asyncio
import os
import sys


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ddzsite.settings")
    if sys.platform != "win32":
        import uvloop

        # Before Django starts, as daphne makes its loop when it is imported.
        asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())
    from .dispatch import dispatch

    dispatch()
