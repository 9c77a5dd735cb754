from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from ddzsite.datadir import migrate, server_lock
from ddzsite.secret_key import replace_key


class Command(BaseCommand):
    help = (
        "Replaces a leaked or lost secret key. Stop the site first.\n"
        "The new key is DDZ_SECRET_KEY if that is set, and else is made and stored. "
        "Guests stay signed in, and accounts sign in again."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--sign-out-guests",
            action="store_true",
            help="for when a backup or the database leaked too; guests lose their scores for good",
        )

    def handle(self, *args: Any, sign_out_guests: bool, **options: Any) -> None:
        with server_lock():
            migrate()
            guests = replace_key(keep_guests=not sign_out_guests)
        self.stdout.write(
            f"The key is replaced. Guests still signed in: {guests}. Accounts must sign in again. "
            "Make a new backup, as earlier ones hold the old key."
        )
