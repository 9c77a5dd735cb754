import sys
from argparse import ArgumentParser
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.engine.fields import MOST_BYTES
from games.engine.records import verify_record
from games.management.lines import answer_each, read_lines


class Command(BaseCommand):
    help = "Replays game records: one from FILE, or one a line from standard input."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, help="one record, or a .jsonl of many")

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        if file is None:
            self._verify(read_lines(sys.stdin.buffer))
            return
        try:
            stream = file.open("rb")
        except OSError as error:
            raise CommandError(f"can't read {file}: {error.strerror}") from None
        with stream:
            many = file.suffix.lower() == ".jsonl"
            self._verify(read_lines(stream) if many else [stream.read(MOST_BYTES + 1)])

    def _verify(self, records: Iterable[bytes]) -> None:
        if answer_each(records, verify_record, self.stdout):
            sys.exit(1)
