from django.conf import settings
from django.db import models


class PlaceRequest(models.Model):
    """Someone in a new browser says that a place is theirs, and waits for a yes or a no."""

    group = models.CharField(max_length=32, db_index=True, help_text="As its events name it")
    place_id = models.PositiveBigIntegerField(help_text="A row of the group's own kind")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)
    expires_at = models.DateTimeField()
    is_refused = models.BooleanField(default=False)

    class Meta:
        app_label = "games"
