"""Django's SQLite backend, with a queue for this process's transactions.

SQLite itself makes a waiting writer sleep and try again, longer each time, so on a busy server an
unlucky move would wait 100 ms for a lock that is mostly free.
"""

from pathlib import Path
from threading import Lock
from typing import Any

from django.conf import settings
from django.db.backends.sqlite3 import base

from ddzsite.datadir import make_data_dir

_turn = Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    _has_turn = False

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """The data folder is made only now, so that commands with no database leave none."""
        if Path(self.settings_dict["NAME"]).parent == settings.DATA_DIR:
            make_data_dir()
        return super().get_new_connection(conn_params)

    def set_autocommit(self, autocommit: bool, *args: Any, **kwargs: Any) -> None:
        """`atomic` switches it off to begin a transaction, and on again after the end."""
        if autocommit:
            self._end_turn()
        elif not self._has_turn:
            self._has_turn = _turn.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"])
        try:
            super().set_autocommit(autocommit, *args, **kwargs)
        except BaseException:
            self._end_turn()
            raise

    def close(self) -> None:
        super().close()
        self._end_turn()

    def _end_turn(self) -> None:
        if self._has_turn:
            self._has_turn = False
            _turn.release()
