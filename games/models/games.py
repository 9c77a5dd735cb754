"""A game is its log of actions. Its other fields say how it was set up, or summarise the log."""

from datetime import datetime

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.names import NAME_LENGTH
from games.engine.bidding import Mode
from games.engine.cards import parse_cards
from games.engine.dealing import Deal
from games.engine.rules import Rules

from .choices import BiddingMode, HouseRules, Pace, Portrait, Tier


def new_slug() -> str:
    return get_random_string(12)


class GameKind(models.TextChoices):
    SCORED = "scored", _("Scored")
    UNSCORED = "unscored", _("Begun as a guest")
    PRACTICE = "practice", _("Practice")
    FRIENDS = "friends", _("Friends' table")
    PUZZLE = "puzzle", _("Endgames")
    DAILY = "daily", _("Daily five")
    CONTEST = "contest", _("Contest, in your own time")
    TOGETHER = "together", _("Contest, all together")
    LESSON = "lesson", _("Learn to play")
    IMPORTED = "imported", _("Opened record")


class Outcome(models.TextChoices):
    UNDER_WAY = "under_way", _("Under way")
    LANDLORD = "landlord", _("The landlord won")
    PEASANTS = "peasants", _("The peasants won")
    ABANDONED = "abandoned", _("Left during the bidding")
    PASSED_OUT = "passed", _("Nobody bid")


class SharedDeal(models.Model):
    """Holds cards that many people play, each in a game of their own."""

    deck = models.CharField(max_length=160)
    first = models.PositiveSmallIntegerField(help_text="The first bidder, or else the landlord")
    has_bidding = models.BooleanField()
    wild = models.CharField(max_length=1, blank=True, help_text="The wild rank, under that rule")
    opens_at = models.DateTimeField(help_text="Until then, only those who finish it see its cards")

    @classmethod
    def store(cls, deal: Deal, opens_at: datetime) -> "SharedDeal":
        cards = {"deck": " ".join(deal.deck), "first": deal.first, "wild": deal.wild}
        return cls.objects.create(**cards, has_bidding=deal.has_bidding, opens_at=opens_at)

    @property
    def deal(self) -> Deal:
        return Deal.from_deck(parse_cards(self.deck), self.first, self.has_bidding, self.wild)


class StoredAnswer(models.Model):
    """Records what `master` played when it first met a position of a shared deal."""

    deal = models.ForeignKey(SharedDeal, models.CASCADE, related_name="answers", db_index=False)
    earlier_plays = models.TextField(help_text="Bids, doubles and plays, joined by commas")
    play = models.CharField(max_length=41, blank=True, help_text="A play, a bid or a factor")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["deal", "earlier_plays"], name="one_stored_answer")
        ]


class GameManager(models.Manager["Game"]):
    def under_way_for(self, user: User | None) -> models.QuerySet["Game"]:
        """Return the unfinished games in which a user holds cards, the latest first."""
        if user is None:
            return self.none()
        return self.filter(seats__user=user, seats__change=None, seats__bot="").order_by("-pk")


class Game(HouseRules):
    slug = models.CharField(_("game"), max_length=12, unique=True, default=new_slug)
    kind = models.CharField(_("kind"), max_length=8, choices=GameKind)
    tier = models.CharField(_("tier"), max_length=8, choices=Tier)
    mode = models.CharField(_("bidding"), max_length=8, choices=BiddingMode)
    base = models.PositiveIntegerField()
    room = models.ForeignKey("Room", models.PROTECT, null=True, related_name="games")
    match = models.ForeignKey("Match", models.PROTECT, null=True, related_name="games")
    shared_deal = models.ForeignKey(SharedDeal, models.PROTECT, null=True, related_name="games")
    endgame = models.CharField(max_length=64, blank=True, help_text="A puzzle's starting hands")
    origin = models.ForeignKey(
        "self", models.PROTECT, null=True, related_name="+", help_text="Whose deal it repeats"
    )
    # Unique, so that a seed is spent by its first use. Practice repeats a deal, and has none.
    server_seed = models.CharField(max_length=64, unique=True, null=True)  # noqa: DJ001
    client_seeds = models.JSONField(default=list)
    is_shared = models.BooleanField(default=False)
    started_at = models.DateTimeField(_("started"), default=timezone.now, db_index=True)

    pace = models.CharField(max_length=8, choices=Pace, blank=True, help_text="Or the player's own")
    clock = models.PositiveSmallIntegerField(default=0, help_text="Seconds a turn; 0 is no clock")
    clock_from = models.DateTimeField(default=timezone.now, help_text="No turn began before this")
    held_at = models.DateTimeField(default=timezone.now, help_text="When a process last kept it up")
    hurried_ply = models.PositiveIntegerField(null=True, help_text="A turn that was given a clock")

    outcome = models.CharField(_("outcome"), max_length=9, choices=Outcome, default="under_way")
    landlord = models.PositiveSmallIntegerField(null=True)
    multiplier = models.PositiveIntegerField(_("multiplier"), null=True)
    forfeit = models.PositiveSmallIntegerField(null=True, help_text="The seat that left")

    objects = GameManager()

    class Meta:
        verbose_name, verbose_name_plural = _("game"), _("games")
        indexes = [
            models.Index(fields=["kind"], condition=models.Q(outcome="under_way"), name="under_way")
        ]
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
        return Rules(Mode(self.mode), self.base, **self.house_rules)

    @property
    def is_over(self) -> bool:
        return self.outcome != Outcome.UNDER_WAY


class Seat(models.Model):
    """Says who holds one of a game's hands, a user or a bot.

    It has both where a bot has replaced a friend, and neither where the account was deleted.
    """

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats", db_index=False)
    index = models.PositiveSmallIntegerField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats", db_index=False
    )
    place = models.ForeignKey(
        "Place", models.PROTECT, null=True, related_name="seats", help_text="At a friends' table"
    )
    nickname = models.CharField(max_length=NAME_LENGTH, blank=True)
    portrait = models.CharField(max_length=12, choices=Portrait, blank=True)
    as_guest = models.BooleanField(default=False, help_text="Played before signing in")
    bot = models.CharField(max_length=32, blank=True, help_text="The bot's level and version")
    autopilot = models.BooleanField(default=False)
    timed_out = models.BooleanField(default=False, help_text="The clock switched autopilot on")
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

    @property
    def is_person(self) -> bool:
        return not self.bot

    @property
    def counts(self) -> bool:
        """Return whether this seat's result went into its user's score."""
        return self.game.kind == GameKind.SCORED and not self.as_guest

    @property
    def was_dealt_to_a_person(self) -> bool:
        return self.is_person or bool(self.user_id or self.nickname)


class Verb(models.TextChoices):
    """Says what an action is. With wilds, `=` adds a deal's wild rank, or a play's reading."""

    DEAL = "deal"  # the seat bids first; the value is the 54 cards, seat by seat, the bottom last
    ASSIGN = "assign"  # a deal without bidding: the seat is the landlord
    SET_UP = "set_up"  # an endgame: the seat is the landlord; the value is the hands, with commas
    BID = "bid"
    DOUBLE = "double"
    LAY = "lay"  # no cards is a pass
    LEAVE = "leave"
    BACK = "back"  # moves are taken back; the value is how many turns stand


DEALING_VERBS = (Verb.DEAL, Verb.ASSIGN, Verb.SET_UP)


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
    verb = models.CharField(max_length=8, choices=Verb)
    value = models.CharField(max_length=161, blank=True)
    actor = models.CharField(max_length=9, choices=Actor)
    effort = models.PositiveSmallIntegerField(
        null=True, help_text="Per cent of the search's budget, where overload cut it"
    )
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["ply"]
        # The one lock that a game needs: of two moves that answer a ply, the second is refused.
        constraints = [models.UniqueConstraint(fields=["game", "ply"], name="one_action_a_ply")]
