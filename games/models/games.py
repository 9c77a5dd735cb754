"""A game is its log of actions. Its other fields say how it was set up, or summarise the log."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _

from accounts.names import NAME_LENGTH
from games.engine.bidding import Mode
from games.engine.rules import Rules

from .choices import BiddingMode, Tier


def new_slug() -> str:
    return get_random_string(12)


class GameKind(models.TextChoices):
    SCORED = "scored", _("Scored")
    PRACTICE = "practice", _("Practice")
    FRIENDS = "friends", _("Friends' table")


class Outcome(models.TextChoices):
    UNDER_WAY = "under_way", _("Under way")
    LANDLORD = "landlord", _("The landlord won")
    PEASANTS = "peasants", _("The peasants won")
    ABANDONED = "abandoned", _("Left during the bidding")


class Game(models.Model):
    slug = models.CharField(_("game"), max_length=12, unique=True, default=new_slug)
    kind = models.CharField(_("kind"), max_length=8, choices=GameKind)
    tier = models.CharField(_("tier"), max_length=8, choices=Tier)
    mode = models.CharField(_("bidding"), max_length=8, choices=BiddingMode)
    base = models.PositiveIntegerField()
    room = models.ForeignKey("Room", models.PROTECT, null=True, related_name="games")
    # Unique, so that a seed is spent by its first use. Practice repeats a deal, and has none.
    server_seed = models.CharField(max_length=64, unique=True, null=True)  # noqa: DJ001
    client_seeds = models.JSONField(default=list)
    is_shared = models.BooleanField(default=False)
    started_at = models.DateTimeField(_("started"), default=timezone.now, db_index=True)

    outcome = models.CharField(_("outcome"), max_length=9, choices=Outcome, default="under_way")
    landlord = models.PositiveSmallIntegerField(null=True)
    multiplier = models.PositiveIntegerField(_("multiplier"), null=True)

    class Meta:
        verbose_name, verbose_name_plural = _("game"), _("games")
        constraints = [
            models.UniqueConstraint(
                fields=["room"],
                condition=models.Q(outcome="under_way"),
                name="one_game_under_way_a_room",
            )
        ]

    def __str__(self) -> str:
        return self.slug

    def get_absolute_url(self) -> str:
        return reverse("replay" if self.is_over else "table", args=[self.slug])

    @property
    def rules(self) -> Rules:
        return Rules(Mode(self.mode), self.base)

    @property
    def is_over(self) -> bool:
        return self.outcome != Outcome.UNDER_WAY


class Seat(models.Model):
    """Holds a user or a bot. Both: a bot has replaced a friend. Neither: a deleted account."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats", db_index=False)
    index = models.PositiveSmallIntegerField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats", db_index=False
    )
    nickname = models.CharField(max_length=NAME_LENGTH, blank=True)
    bot = models.CharField(max_length=32, blank=True, help_text="The bot's level and version")
    autopilot = models.BooleanField(default=False)
    timed_out = models.BooleanField(default=False, help_text="The clock switched autopilot on")
    # At a friends' table: the socket's last sign of life, or none once it has said goodbye.
    seen_at = models.DateTimeField(null=True)
    is_staked = models.BooleanField(default=False, help_text="In a scored game under way")
    change = models.BigIntegerField(null=True, help_text="Set when the game is over")

    class Meta:
        ordering = ["index"]
        indexes = [models.Index(fields=["user", "-game", "change"], name="history")]
        constraints = [
            models.UniqueConstraint(fields=["game", "index"], name="one_sitter_a_seat"),
            models.UniqueConstraint(
                fields=["user"], condition=models.Q(is_staked=True), name="one_scored_game_a_user"
            ),
        ]

    def __str__(self) -> str:
        return f"seat {self.index} of game {self.game_id}"

    @property
    def is_person(self) -> bool:
        return not self.bot


class Verb(models.TextChoices):
    DEAL = "deal"  # the seat bids first; the value is the 54 cards, seat by seat, the bottom last
    BID = "bid"
    LAY = "lay"  # no cards is a pass
    LEAVE = "leave"


class Actor(models.TextChoices):
    DEALER = "dealer", _("dealer")
    PLAYER = "player", _("player")
    BOT = "bot", _("bot")
    AUTOPILOT = "autopilot", _("autopilot")
    AUTO_PASS = "auto_pass", _("automatic pass")
    FALLBACK = "fallback", _("stand-in for a failed bot")
    COPY = "copy", _("copied for practice")
    HOUSE = "house", _("the site")


class Action(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="actions", db_index=False)
    ply = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField()
    verb = models.CharField(max_length=5, choices=Verb)
    value = models.CharField(max_length=160, blank=True)
    actor = models.CharField(max_length=9, choices=Actor)
    effort = models.PositiveSmallIntegerField(
        null=True, help_text="Per cent of the search's budget, where overload cut it"
    )
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["ply"]
        # The one lock that a game needs: of two moves that answer a ply, the second is refused.
        constraints = [models.UniqueConstraint(fields=["game", "ply"], name="one_action_a_ply")]

    def __str__(self) -> str:
        return f"{self.ply}: seat {self.seat} {self.verb} {self.value}"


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
