from django.conf import settings
from django.db import models
from django.utils import timezone


class PuzzleProgress(models.Model):
    """Stores how a user fared at a puzzle, named by its hands so that renumbering does no harm."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="puzzles", db_index=False
    )
    hands = models.CharField(max_length=64)
    is_solved = models.BooleanField(default=False)
    was_shown = models.BooleanField(default=False, help_text="The solution, before it was solved")
    was_nudged = models.BooleanField(default=False, help_text="Before it was solved")
    rating_change = models.SmallIntegerField(null=True, help_text="From the first try")
    rated_game = models.ForeignKey("Game", models.SET_NULL, null=True, related_name="+")

    class Meta:
        app_label = "games"
        constraints = [
            models.UniqueConstraint(fields=["user", "hands"], name="one_progress_a_puzzle")
        ]


class PuzzleRating(models.Model):
    """Stores a user's Glicko rating at puzzles."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    value = models.FloatField()
    deviation = models.FloatField()
    rated_at = models.DateTimeField(default=timezone.now)

    class Meta:
        app_label = "games"


class PuzzleGrade(models.Model):
    """Stores the Glicko rating of a puzzle that someone has tried."""

    hands = models.CharField(max_length=64, primary_key=True)
    value = models.FloatField()
    deviation = models.FloatField()

    class Meta:
        app_label = "games"
