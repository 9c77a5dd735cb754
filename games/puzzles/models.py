from django.conf import settings
from django.db import models


class PuzzleProgress(models.Model):
    """Stores how a user fared at a puzzle, named by its hands so that renumbering does no harm."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="puzzles", db_index=False
    )
    hands = models.CharField(max_length=64)
    is_solved = models.BooleanField(default=False)
    was_shown = models.BooleanField(default=False, help_text="The solution, before it was solved")
    was_nudged = models.BooleanField(default=False, help_text="Before it was solved")

    class Meta:
        app_label = "games"
        constraints = [
            models.UniqueConstraint(fields=["user", "hands"], name="one_progress_a_puzzle")
        ]
