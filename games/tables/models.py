from django.conf import settings
from django.db import models


class Presence(models.Model):
    """Stores whether a person who plays with others is online. It is written only on a change."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="presence"
    )
    away_since = models.DateTimeField(null=True, db_index=True, help_text="The last heartbeat")

    class Meta:
        app_label = "games"

    def __str__(self) -> str:
        return f"presence of user {self.user_id}"
