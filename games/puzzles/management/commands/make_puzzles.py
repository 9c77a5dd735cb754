from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

HEADING = """\
# Made by `ddz make_puzzles --seed {seed}`. A line is a chapter, a grade of 1 to 5, and the hands in
# the order of play. The player holds the first, and * marks the landlord where three play."""


class Command(BaseCommand):
    help = "Makes and grades a collection of endgame puzzles, and prints it."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--seed", type=int, default=1, help="the bots' weights matter too")
        parser.add_argument("--chapter", help="only this one")
        parser.add_argument("--puzzles", type=int, help="in each chapter")

    def handle(
        self, *args: Any, seed: int, chapter: str | None, puzzles: int | None, **options: Any
    ) -> None:
        from games.puzzles.making.recipes import RECIPES, lines_of  # `--help` needs no compiler

        recipes = [recipe for recipe in RECIPES if chapter in (None, recipe.chapter)]
        if not recipes:
            raise CommandError(f"the chapters are {', '.join(one.chapter for one in RECIPES)}")
        if puzzles is not None and not 0 < puzzles <= 200:
            raise CommandError("a chapter has 1 to 200 puzzles")
        self.stdout.write(HEADING.format(seed=seed))
        for recipe in recipes:
            self.stdout.write("\n" + "\n".join(lines_of(recipe, seed, puzzles or recipe.puzzles)))
            self.stdout.flush()
