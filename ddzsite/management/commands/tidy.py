from typing import Any

from django.core.management import BaseCommand, call_command

from accounts.guests import remove_idle_guests
from games.rooms.membership import close_deserted_rooms


class Command(BaseCommand):
    help = "Closes deserted friends' tables, and removes idle guests and expired sessions."

    def handle(self, *args: Any, verbosity: int, **options: Any) -> None:
        rooms, guests = close_deserted_rooms(), remove_idle_guests()
        call_command("clearsessions")
        if verbosity:
            self.stdout.write(f"Closed {rooms} friends' tables and removed {guests} guests.")
