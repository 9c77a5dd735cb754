from argparse import ArgumentParser
from contextlib import ExitStack
from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import trange

from games.engine.bidding import Mode
from games.engine.rules import Rules
from games.training.arena import Match
from games.training.entrants import BASELINES, EntrantError, entrant


class Command(BaseCommand):
    help = "Plays two bots against each other on duplicate deals, and reports for the first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "bots",
            nargs=2,
            metavar="BOT",
            help=f"a level, LEVEL:WEIGHTS, {', '.join(BASELINES)}, or a bot program's command",
        )
        parser.add_argument("--deals", type=int, default=1000)
        parser.add_argument("--seed", type=int, default=1)
        parser.add_argument("--mode", type=Mode, choices=list(Mode), help="play whole games")
        parser.add_argument("--doubling", action="store_true", help="play with 加倍 and 明牌")
        parser.add_argument("--clumped", action="store_true", help="deal as in 不洗牌")
        parser.add_argument("--wild", action="store_true", help="play with 癞子")
        parser.add_argument("--cards", metavar="BOT", help="plays every hand, for both")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["deals"] < 2:
            raise CommandError("an interval takes at least 2 deals")
        mode, doubling = options["mode"], options["doubling"]
        if options["cards"] and not (mode or doubling):
            raise CommandError("--cards leaves nothing to compare without --mode or --doubling")
        if options["wild"] and "rlcard" in (*options["bots"], options["cards"]):
            raise CommandError("RLCard's agent doesn't know wilds")
        rules = Rules(mode or Mode.POINTS, 1, doubling, options["clumped"], options["wild"])
        try:
            with ExitStack() as stack:
                first, second = (entrant(name, stack) for name in options["bots"])
                cards = entrant(options["cards"], stack) if options["cards"] else None
                match = Match((first, second), rules, bidding=bool(mode), card_player=cards)
                for deal in trange(options["deals"], unit="deal", disable=None):
                    match.play_deal(f"{options['seed']} {deal}")
                self.stdout.write(match.report())
        except EntrantError as error:
            raise CommandError(error) from None
