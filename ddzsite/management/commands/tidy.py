from typing import Any

from django.core.management import BaseCommand, call_command
from django.utils.text import capfirst

from accounts.devices import remove_expired_links
from accounts.guests import remove_idle_guests
from games.events import tidying


class Command(BaseCommand):
    help = "Removes what is long dead: tables, contests, clubs, guests, puzzles and sessions."
    requires_migrations_checks = True

    def handle(self, *args: Any, verbosity: int, **options: Any) -> None:
        done = [phrase for _receiver, phrase in tidying.send(Command) if phrase]
        done.append(f"removed {remove_idle_guests()} guests")
        remove_expired_links()
        call_command("clearsessions")
        if verbosity:
            self.stdout.write(capfirst(", and ".join(done)) + ".")
