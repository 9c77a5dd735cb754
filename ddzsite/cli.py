"""`ddz X` once installed, and `python manage.py X` in a checkout."""

import os

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ddzsite.settings")
    execute_from_command_line()
