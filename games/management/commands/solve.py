import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from games.management.lines import answer_each
from games.management.records import read_records


class Command(BaseCommand):
    help = "Solves the open-handed endgames in FILE, or on standard input."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, help="JSON or JSON Lines")

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        from games.bots.endgames.protocol import answer  # `ddz --help` needs no compiler

        if answer_each(read_records(file), answer, self.stdout):
            sys.exit(1)
