"""Stores the daily deals, and who has played them."""

from django.conf import settings
from django.db import models

from games.models.games import Seat, SharedDeal, new_slug


class DailyDeal(models.Model):
    """Places a shared deal among a day's five. Its players all have seat 0."""

    day = models.DateField()
    number = models.PositiveSmallIntegerField()
    shared = models.OneToOneField(SharedDeal, models.PROTECT, related_name="daily")
    master_change = models.BigIntegerField(null=True, help_text="Once master has played seat 0")

    class Meta:
        app_label = "games"
        constraints = [models.UniqueConstraint(fields=["day", "number"], name="one_deal_a_number")]


class DailyTry(models.Model):
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="daily_tries", db_index=False
    )
    deal = models.ForeignKey(DailyDeal, models.PROTECT, related_name="tries")
    seat = models.OneToOneField(Seat, models.CASCADE)
    counts = models.BooleanField(help_text="It was begun on its day")
    slug = models.CharField(max_length=12, unique=True, default=new_slug, help_text="For friends")

    class Meta:
        app_label = "games"
        constraints = [models.UniqueConstraint(fields=["user", "deal"], name="one_try_a_deal")]


class DailyFriend(models.Model):
    """Records that a user followed a try's link, so they and its player compare that day."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="daily_friends", db_index=False
    )
    shared = models.ForeignKey(DailyTry, models.CASCADE, related_name="+")

    class Meta:
        app_label = "games"
        constraints = [models.UniqueConstraint(fields=["user", "shared"], name="one_friend_a_link")]
