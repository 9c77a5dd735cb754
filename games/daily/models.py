"""The daily deals, and who has played them."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.engine.cards import parse_cards
from games.engine.dealing import Deal
from games.models.games import Seat, new_slug


class DailyDeal(models.Model):
    """Picked when its first player asks for it. The player has seat 0."""

    day = models.DateField()
    time_zone = models.CharField(
        max_length=64,
        default=timezone.get_default_timezone_name,
        help_text="The site's, when the deal was picked",
    )
    number = models.PositiveSmallIntegerField()
    deck = models.CharField(max_length=160)
    landlord = models.PositiveSmallIntegerField()
    master_change = models.BigIntegerField(null=True, help_text="Once master has played seat 0")

    class Meta:
        app_label = "games"
        constraints = [models.UniqueConstraint(fields=["day", "number"], name="one_deal_a_number")]

    def __str__(self) -> str:
        return f"{self.day} {self.number}"

    @property
    def deal(self) -> Deal:
        return Deal.from_deck(parse_cards(self.deck), self.landlord, has_bidding=False)


class DailyAnswer(models.Model):
    """What `master` played when it first met a position, and so plays there for everyone."""

    deal = models.ForeignKey(DailyDeal, models.CASCADE, related_name="answers", db_index=False)
    earlier_plays = models.CharField(max_length=255, help_text="Rank strings, joined by commas")
    play = models.CharField(max_length=20, blank=True, help_text="A rank string; empty is a pass")

    class Meta:
        app_label = "games"
        constraints = [
            models.UniqueConstraint(fields=["deal", "earlier_plays"], name="one_answer_a_position")
        ]

    def __str__(self) -> str:
        return f"{self.play or 'pass'} after {self.earlier_plays}"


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

    def __str__(self) -> str:
        return self.slug


class DailyFriend(models.Model):
    """The user followed the link of this try, so they and its player compare that day."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="daily_friends", db_index=False
    )
    shared = models.ForeignKey(DailyTry, models.CASCADE, related_name="+")

    class Meta:
        app_label = "games"
        constraints = [models.UniqueConstraint(fields=["user", "shared"], name="one_friend_a_link")]

    def __str__(self) -> str:
        return f"link {self.shared_id} of user {self.user_id}"
