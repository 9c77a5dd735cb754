from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from games.bots.judging.scale import game_points
from games.bots.levels import load_master
from games.engine.cards import SEATS
from games.engine.fields import Fields
from games.engine.records import replay_record, verify_record
from games.management.lines import FileCommand


class Command(FileCommand):
    help = "Rates one seat's card play in the game records in FILE, or on standard input."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--seat", type=int, choices=SEATS, required=True)

    def handle(self, *args: Any, file: Path | None, seat: int, **options: Any) -> None:
        from games.bots.judging.hindsight import points_by_turn  # `ddz --help` needs no networks

        def rate(record: Fields) -> dict[str, float]:
            verify_record(record)
            points = points_by_turn(load_master(), replay_record(record), seat)
            return {"points": round(game_points(points.values()), 1) + 0.0}  # never -0.0

        self.answer_file(file, rate)
