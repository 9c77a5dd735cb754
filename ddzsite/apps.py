from django.apps import AppConfig
from django.db.models.signals import pre_migrate

from .datadir import require_room_to_migrate


class SiteConfig(AppConfig):
    name = "ddzsite"

    def ready(self) -> None:
        pre_migrate.connect(require_room_to_migrate, sender=self)
