from argparse import ArgumentParser
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection
from filelock import FileLock, Timeout

from ddzsite.datadir import load_secret_key, migrate
from games import workers
from games.display.advice import load_hints
from games.friends.addresses import home_network_address


class Command(BaseCommand):
    help = "Migrates the database, then serves the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        if not 0 <= port <= 65535:
            raise CommandError("the port must be from 0 to 65535")
        load_secret_key()
        with _only_server():
            try:
                self._serve(host, port)
            except workers.WorkerError as error:
                raise CommandError(f"the bots can't be loaded: {error}") from None
            finally:
                workers.stop()

    def _serve(self, host: str, port: int) -> None:
        self.stdout.write("Starting. The first time, the bots take a little while to compile.")
        self.stdout.flush()
        loading = workers.start()
        migrate()
        from ddzsite.server import SiteServer  # importing it collects the static files

        connection.close()
        load_hints()
        for worker in loading:
            worker.result()
        settings.LISTEN_HOST = host
        server = SiteServer(host, port, lambda bound: self._announce(host, bound))
        server.run()
        if server.failure:
            raise CommandError(server.failure)

    def _announce(self, host: str, port: int) -> None:
        everywhere = host in ("0.0.0.0", "::")
        shown = "127.0.0.1" if everywhere else f"[{host}]" if ":" in host else host
        self.stdout.write(f"Dou Dizhu is at http://{shown}:{port}/")
        if everywhere and (address := home_network_address()):
            self.stdout.write(f"From other devices: http://{address}:{port}/")
        self.stdout.flush()


def _only_server() -> AbstractContextManager[object]:
    """Two servers on one SQLite file would hear none of each other's moves."""
    if connection.vendor != "sqlite":
        return nullcontext()
    connection.ensure_connection()
    path = Path(connection.settings_dict["NAME"]).resolve()
    try:
        return FileLock(f"{path}.lock").acquire(blocking=False)
    except Timeout:
        raise CommandError(
            f"another `ddz serve` is using {path}. Stop it, or give this one its own DDZ_DATA_DIR. "
            "Several processes for one site need PostgreSQL and Redis."
        ) from None
