from django.db import models

from .games import Seat


class Review(models.Model):
    """The coach's verdict on one decision."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="reviews", db_index=False)
    step = models.PositiveSmallIntegerField(help_text="How many moves of the deal came before")
    advice = models.CharField(max_length=20, blank=True, help_text="A bid, or a play's ranks")
    chance = models.FloatField(help_text="Of winning, after the move made")
    advised_chance = models.FloatField()
    is_mistake = models.BooleanField()

    class Meta:
        ordering = ["step"]
        constraints = [models.UniqueConstraint(fields=["seat", "step"], name="one_review_a_step")]

    def __str__(self) -> str:
        return f"step {self.step} of seat {self.seat_id}"

    @property
    def cost(self) -> float:
        return self.advised_chance - self.chance

    @property
    def percent(self) -> int:
        return round(100 * self.chance)

    @property
    def advised_percent(self) -> int:
        return round(100 * self.advised_chance)
