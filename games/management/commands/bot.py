import sys
from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.bots.bot import WEIGHTS, Level
from games.bots.levels import load_bot
from games.bots.protocol import answer
from games.engine.errors import MalformedError
from games.management.lines import answer_each, read_lines


class Command(BaseCommand):
    help = "Answers requests in the bot protocol on standard input (docs/formats.md)."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--level", type=Level, choices=list(Level), required=True)
        parser.add_argument("--seed", type=int, default=0)
        parser.add_argument("--weights", type=Path, default=WEIGHTS, help="from `train`")

    def handle(self, *args: Any, level: Level, seed: int, weights: Path, **options: Any) -> None:
        try:
            bot = load_bot(level, weights)
        except MalformedError as error:
            raise CommandError(error) from None
        answer_one = partial(answer, bot, seed=seed, weights=weights)
        answer_each(read_lines(sys.stdin.buffer), answer_one, self.stdout)
