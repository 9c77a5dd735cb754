from typing import Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.bots.judging.results import Verdict
from games.models.games import Game, Seat


class Review(models.Model):
    """Stores the coach's verdict on one of a player's decisions."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="reviews", db_index=False)
    step = models.PositiveSmallIntegerField(help_text="How many moves of the deal came before")
    advice = models.CharField(max_length=41, blank=True, help_text="A bid, or a play's notation")
    chance = models.FloatField(help_text="Of winning, after the move made")
    advised_chance = models.FloatField()
    is_mistake = models.BooleanField()
    options = models.JSONField(default=list, help_text="The best few choices, with their figures")
    reason = models.JSONField(null=True, help_text="Why the better of two plays is better")
    is_praised = models.BooleanField(default=False)
    tempting = models.CharField(max_length=41, blank=True, help_text="What a praised play avoided")
    line = models.JSONField(
        null=True, help_text="From the advice on; empty if none makes the point"
    )

    class Meta:
        app_label = "games"
        ordering = ["step"]
        constraints = [models.UniqueConstraint(fields=["seat", "step"], name="one_review_a_step")]

    @classmethod
    def of(cls, seat: Seat, step: int, verdict: Verdict) -> Self:
        reason = verdict.reason and verdict.reason.as_json()
        return cls(seat=seat, step=step, **verdict._asdict() | {"reason": reason})

    @property
    def cost(self) -> int:
        """Return how many points of winning chance the move lost against the advice."""
        return self.advised_percent - self.percent

    @property
    def percent(self) -> int:
        return round(100 * self.chance)

    @property
    def advised_percent(self) -> int:
        return round(100 * self.advised_chance)


class Story(models.Model):
    """Stores what the coach saw of a game with all hands open. Turns count from the first lead."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True)
    chances = models.JSONField(help_text="The seat's, before each turn")
    points = models.JSONField(help_text="Each turn at which it had a choice, and what that gained")
    lost_from = models.PositiveSmallIntegerField(null=True, help_text="Under perfect play")
    was_winnable = models.BooleanField(help_text="Just before that turn")

    class Meta:
        app_label = "games"


class Remark(models.TextChoices):
    """Each value is what the line under a result may say of the card play."""

    LEFT = "left", _("Left early")
    NO_CHOICE = "no_choice", _("No choice of your own")
    AUTOPILOT = "autopilot", _("Partly on autopilot")
    PASSIVE = "passive", _("You passed whenever you could")
    DOUBTFUL = "doubtful", _("Worth a look in the replay")
    MIDDLING = "middling", _("No clear mistake in play")
    SOUND = "sound", _("Your cards were soundly played")
    VERY_GOOD = "very_good", _("Your cards were very well played")


class RatedGame(models.Model):
    """Stores how well a scored game was played. It is made as the game ends, and rated later."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, db_index=False)
    as_landlord = models.BooleanField()
    due_at = models.DateTimeField(
        null=True, default=timezone.now, help_text="None once it is rated"
    )

    points = models.FloatField(default=0, help_text="Gained by the player's own card play")
    share = models.FloatField(default=0, help_text="Of the game's choices, that they made")
    form = models.FloatField(default=0, help_text="The points, on the scale that the bots pin")
    remark = models.CharField(max_length=12, choices=Remark, blank=True)

    class Meta:
        app_label = "games"
        indexes = [
            models.Index(fields=["user", "game"], name="rated_in_order"),
            models.Index(fields=["game"], condition=models.Q(due_at__isnull=False), name="unrated"),
        ]


class BookEntry(models.Model):
    """Marks a mistake as a question in its player's book of mistakes."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, db_index=False)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="book_entries", db_index=False)
    step = models.PositiveSmallIntegerField()
    why = models.CharField(max_length=24, blank=True, help_text="Blank until the coach confirms it")
    due_at = models.DateTimeField(null=True, default=timezone.now, help_text="None once got right")
    misses = models.PositiveIntegerField(default=0)

    class Meta:
        app_label = "games"
        constraints = [models.UniqueConstraint(fields=["seat", "step"], name="one_entry_a_step")]
        indexes = [models.Index(fields=["user", "why", "due_at"], name="book_by_reason")]

    def get_absolute_url(self) -> str:
        return reverse("question", args=[self.pk])
