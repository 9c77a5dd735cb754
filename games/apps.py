from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

# Importing these registers the kinds of game, and connects the signals' receivers.
REGISTERING = [
    "scores.terms",
    "practice.terms",
    "friends.terms",
    "puzzles.terms",
    "daily.terms",
    "coach.rating_queue",
    "owners",
]


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def ready(self) -> None:
        for module in REGISTERING:
            import_module(f"games.{module}")
