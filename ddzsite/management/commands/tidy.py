from typing import Any

from django.core.management import BaseCommand, call_command

from accounts.guests import remove_idle_guests
from games.friends.membership import remove_absent_members
from games.puzzles.playing import remove_old_games


class Command(BaseCommand):
    help = "Closes deserted friends' tables, and removes idle guests, old puzzles and sessions."
    requires_migrations_checks = True

    def handle(self, *args: Any, verbosity: int, **options: Any) -> None:
        members, guests = remove_absent_members(), remove_idle_guests()
        remove_old_games()
        call_command("clearsessions")
        if verbosity:
            self.stdout.write(
                f"Freed {members} seats at friends' tables, and removed {guests} guests."
            )
