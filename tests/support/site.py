"""For scripts: Django on a fresh, throwaway database."""

import os

import django
from django.core.management import call_command


def set_up_site(database_url=""):
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    for name in ("REDIS_URL", "DDZ_URL"):  # never a real site's
        os.environ.pop(name, None)
    os.environ["DATABASE_URL"] = database_url
    django.setup()
    call_command("migrate", verbosity=0)
