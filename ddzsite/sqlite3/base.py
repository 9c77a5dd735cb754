"""Extends Django's SQLite backend with a lock that this process's transactions queue for.

SQLite itself makes a waiting writer sleep and try again, longer each time, so on a busy server an
unlucky move would wait 100 ms for a lock that is mostly free.
"""

from pathlib import Path
from threading import Lock
from typing import Any

from django.conf import settings
from django.db.backends.sqlite3 import base

from ddzsite.datadir import make_data_dir

_write_lock = Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    _holds_lock = False

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """Make the data folder and connect, so that commands with no database leave no folder."""
        if Path(self.settings_dict["NAME"]).parent == settings.DATA_DIR:
            make_data_dir()
        return super().get_new_connection(conn_params)

    def set_autocommit(self, autocommit: bool, *args: Any, **kwargs: Any) -> None:
        """Hold the lock while autocommit is off, which is for the length of an `atomic` block."""
        if autocommit:
            self._release_lock()
        elif not self._holds_lock:
            self._holds_lock = _write_lock.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"])
        try:
            super().set_autocommit(autocommit, *args, **kwargs)
        except BaseException:
            self._release_lock()
            raise

    def close(self) -> None:
        super().close()
        self._release_lock()

    def _release_lock(self) -> None:
        if self._holds_lock:
            self._holds_lock = False
            _write_lock.release()
