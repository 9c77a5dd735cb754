from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection
from filelock import FileLock

from games import workers
from games.friends.addresses import home_network_address


class Command(BaseCommand):
    help = "Migrates the database, then serves the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        if not 0 <= port <= 65535:
            raise CommandError("the port must be from 0 to 65535")
        self.stdout.write("Starting. The first time, the bots take a little while to compile.")
        self.stdout.flush()
        warming = workers.start()
        with FileLock(settings.DATA_DIR / "migrate.lock"):
            call_command("migrate", interactive=False, verbosity=0)
        connection.close()
        from ddzsite.server import SiteServer  # importing it collects the static files

        for worker in warming:
            worker.result()
        settings.LISTEN_HOST = host
        server = SiteServer(host, port, lambda bound: self._announce(host, bound))
        try:
            server.run()
        finally:
            workers.stop()
        if server.failure:
            raise CommandError(server.failure)

    def _announce(self, host: str, port: int) -> None:
        everywhere = host in ("0.0.0.0", "::")
        shown = "127.0.0.1" if everywhere else f"[{host}]" if ":" in host else host
        self.stdout.write(f"Dou Dizhu is at http://{shown}:{port}/")
        if everywhere and (address := home_network_address()):
            self.stdout.write(f"From other devices: http://{address}:{port}/")
        self.stdout.flush()
