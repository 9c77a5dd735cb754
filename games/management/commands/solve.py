from pathlib import Path
from typing import Any

from games.management.lines import FileCommand


class Command(FileCommand):
    help = "Solves the open-handed endgames in FILE, or on standard input."

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        from games.bots.endgames.protocol import answer  # `ddz --help` needs no compiler

        self.answer_file(file, answer)
