"""Static files are named by a hash of their content, and compressed when the server starts."""

from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from filelock import FileLock
from servestatic.storage import CompressedManifestStaticFilesStorage

from .datadir import make_data_dir


class AssetStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    # Django's own support for module imports also matches type comments in htmx, and fails on them.
    patterns = (
        *CompressedManifestStaticFilesStorage.patterns,
        ("*.js", ((r"""(?P<matched>"(?P<url>\.\.?/[\w./-]+\.js)";)""", '"%(url)s";'),)),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.url = lru_cache(super().url)  # a page asks for dozens, and each is parsed anew


def collect_assets() -> None:
    """Run `collectstatic`, unless it has already run on these very files."""
    fingerprint = sha256()
    for finder in get_finders():
        for name, storage in sorted(finder.list([]), key=lambda found: found[0]):
            fingerprint.update(name.encode() + Path(storage.path(name)).read_bytes())
    stamp = settings.DATA_DIR / "static" / ".fingerprint"
    with FileLock(make_data_dir() / "static.lock"):
        if not stamp.exists() or stamp.read_text() != fingerprint.hexdigest():
            call_command("collectstatic", interactive=False, verbosity=0)
            stamp.write_text(fingerprint.hexdigest())
