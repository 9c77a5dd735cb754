"""Loads the features: the packages below `games` that INSTALLED_APPS lists."""

from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

from django.apps import AppConfig, apps
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def ready(self) -> None:
        # Even if a feature is not installed its tables remain, and deleting a user must reach them.
        for models in sorted(Path(self.path).glob("*/models.py")):
            import_module(f"games.{models.parent.name}.models")
        import_from_features("feature")


def import_from_features(module: str) -> list[ModuleType]:
    """Import a module from each installed feature that has one, in the order of INSTALLED_APPS."""
    features = [app.name for app in apps.get_app_configs() if app.name.startswith("games.")]
    names = [f"{feature}.{module}" for feature in features]
    return [import_module(name) for name in names if find_spec(name)]
