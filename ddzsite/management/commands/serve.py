from argparse import ArgumentParser
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from ddzsite.common.links import home_network_address
from ddzsite.datadir import choose_numba_cache, migrate, server_lock
from ddzsite.secret_key import load_secret_key, record_key
from games import workers


class Command(BaseCommand):
    help = "Migrates the database, then serves the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        if not 0 <= port <= 65535:
            raise CommandError("the port must be from 0 to 65535")
        load_secret_key()
        choose_numba_cache()
        with server_lock():
            try:
                self._serve(host, port)
            finally:
                workers.stop()

    def _serve(self, host: str, port: int) -> None:
        workers.start()
        migrate()
        record_key()
        from ddzsite.server import SiteServer  # importing it collects the static files

        connection.close()
        settings.LISTEN_HOST = host
        server = SiteServer(host, port, partial(self._announce, host), self._announce_bots)
        server.run()
        if server.failure:
            raise CommandError(server.failure)

    def _announce(self, host: str, port: int) -> None:
        everywhere = host in ("0.0.0.0", "::")
        shown = "127.0.0.1" if everywhere else f"[{host}]" if ":" in host else host
        self.stdout.write(f"Dou Dizhu is at http://{shown}:{port}/")
        if everywhere and (address := home_network_address()):
            self.stdout.write(f"From other devices: http://{address}:{port}/")
        if workers.are_loading():
            self.stdout.write("The bots are loading. The first time, they compile for a while.")
        self.stdout.flush()

    def _announce_bots(self) -> None:
        self.stdout.write("The bots are ready.")
        self.stdout.flush()
