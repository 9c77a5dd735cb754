"""The daily deals, and who has played them."""

from django.conf import settings
from django.db import models

from games.engine.cards import parse_cards
from games.engine.dealing import Deal

from .games import Seat, new_slug


class DailyDeal(models.Model):
    """Picked when its first player asks for it. The player has seat 0."""

    day = models.DateField()
    number = models.PositiveSmallIntegerField()
    deck = models.CharField(max_length=160)
    landlord = models.PositiveSmallIntegerField()
    master_change = models.BigIntegerField(null=True, help_text="Once master has played seat 0")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["day", "number"], name="one_deal_a_number")]

    def __str__(self) -> str:
        """A game's `subject`."""
        return f"{self.day} {self.number}"

    @property
    def deal(self) -> Deal:
        return Deal.from_deck(parse_cards(self.deck), self.landlord, has_bidding=False)


class DailyTry(models.Model):
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="daily_tries", db_index=False
    )
    deal = models.ForeignKey(DailyDeal, models.PROTECT, related_name="tries")
    seat = models.OneToOneField(Seat, models.CASCADE)
    counts = models.BooleanField(help_text="It was begun on its day")
    slug = models.CharField(max_length=12, unique=True, default=new_slug, help_text="For friends")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "deal"], name="one_try_a_deal")]

    def __str__(self) -> str:
        return self.slug


class DailyFriend(models.Model):
    """The user came by the link of this try, and compares that day with its player's."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="daily_friends", db_index=False
    )
    shared = models.ForeignKey(DailyTry, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "shared"], name="one_friend_a_link")]

    def __str__(self) -> str:
        return f"link {self.shared_id} of user {self.user_id}"
