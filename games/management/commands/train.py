from argparse import ArgumentParser
from importlib.util import find_spec
from math import inf
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.engine.errors import MalformedError


class Command(BaseCommand):
    help = "Trains the networks by self-play, or continues the run in FOLDER (docs/bots.md)."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path)
        parser.add_argument("--hours", type=float, required=True, help="CPU hours of the whole run")
        parser.add_argument("--cores", type=int, default=1, help="processes that share the hours")
        parser.add_argument("--seed", type=int, default=1)
        parser.add_argument("--start", type=Path, metavar="WEIGHTS", help="a new run's first ones")
        parser.add_argument(
            "--wild-only",
            action="store_true",
            help="train only what 癞子 adds to the --start weights, so other games stay the same",
        )
        parser.add_argument(
            "--fit-games",
            type=int,
            default=2000,
            help="games of each kind on which the coach and the rating are then fitted; 0 skips it",
        )
        parser.add_argument(
            "--dtype",
            choices=["float32", "bfloat16"],
            default="float32",
            help="bfloat16 is about three times as fast where the processor has it, else slower",
        )

    def handle(self, *args: Any, folder: Path, hours: float, cores: int, **options: Any) -> None:
        fit_games, only_fits = options["fit_games"], hours == 0 and options["start"]
        if not (0 < hours < inf or only_fits) or cores < 1:
            raise CommandError("--hours and --cores must be above zero; --start allows --hours 0")
        if not 0 <= options["seed"] < 2**63 or fit_games < 0:
            raise CommandError("--seed and --fit-games must not be below zero")
        if options["wild_only"] and not options["start"]:
            raise CommandError("--wild-only needs the weights to --start from")
        if not find_spec("torch"):
            raise CommandError('training needs torch: pip install ".[train]"')
        from games.bots.weights import Weights
        from games.training.fitting import FittingError, fit
        from games.training.trainer import Trainer

        try:
            start = Weights.read(options["start"]) if options["start"] else None
        except MalformedError as error:
            raise CommandError(error) from None
        seed, dtype, wild_only = options["seed"], options["dtype"], options["wild_only"]
        trained = Trainer(folder, hours, cores, seed, dtype, start, wild_only).run()
        if fit_games:
            try:
                weights, pins = fit(trained, fit_games, cores)
            except FittingError as error:
                raise CommandError(f"{trained} is saved, but can't be fitted: {error}") from None
            self.stdout.write(f"The calibrated weights are {weights}, and their pins {pins}.")
