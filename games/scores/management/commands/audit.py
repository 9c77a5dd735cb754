from typing import Any

from django.core.management import BaseCommand, CommandError

from games.models import Game, Player
from games.scores.audit import differences


class Command(BaseCommand):
    help = "Recomputes every result and score from the logs, and fails on any difference."
    requires_migrations_checks = True

    def handle(self, *args: Any, **options: Any) -> None:
        found = 0
        for difference in differences():
            self.stdout.write(difference)
            found += 1
        if found:
            raise CommandError(f"{found} differences")
        games, scores = Game.objects.count(), Player.objects.count()
        self.stdout.write(f"{games} games and {scores} scores agree with the logs.")
