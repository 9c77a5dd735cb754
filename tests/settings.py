"""The real settings, in a throwaway data folder that test servers share."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

os.environ["DDZ_DATA_DIR"] = tempfile.mkdtemp(prefix="ddz-tests-")
atexit.register(shutil.rmtree, os.environ["DDZ_DATA_DIR"], ignore_errors=True)
Path(os.environ["DDZ_DATA_DIR"], "secret_key").write_text(
    "a key for tests, so that seeds repeat " * 2
)
# Playwright keeps an event loop in the tests' thread, which Django takes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

from ddzsite.settings import *  # noqa: E402, F403
from ddzsite.settings import DATABASES  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, so that a real server can open it too.
    DATABASES["default"]["NAME"] = f"{os.environ['DDZ_DATA_DIR']}/ddz.sqlite3"
    DATABASES["default"]["TEST"] = {"NAME": DATABASES["default"]["NAME"]}
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
