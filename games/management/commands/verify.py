from pathlib import Path
from typing import Any

from games.engine.records import verify_record
from games.management.lines import FileCommand


class Command(FileCommand):
    help = "Replays the game records in FILE, or on standard input."

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        self.answer_file(file, verify_record)
