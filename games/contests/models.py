"""Stores contests, their deals and entrants, and each entrant's one try at each deal."""

from datetime import UTC, datetime

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.names import NAME_LENGTH
from games.engine.bidding import Mode
from games.engine.dealing import Shuffle, commitment
from games.engine.rules import Rules
from games.models.choices import BiddingMode, HouseRules, Portrait
from games.models.games import Game, Seat, SharedDeal, new_slug

DEALS_A_ROUND, MOST_DEALS, MOST_ENTRANTS = 3, 24, 120
NOT_YET = datetime(9000, 1, 1, tzinfo=UTC)  # when a deal opens, until every table has finished it


class Form(models.TextChoices):
    OWN_TIME = "own_time", _("In your own time")
    TOGETHER = "together", _("All together")


class ContestQuerySet(models.QuerySet["Contest"]):
    def unfinished(self) -> "ContestQuerySet":
        return self.exclude(ends_at__lte=timezone.now())

    def live(self) -> "ContestQuerySet":
        """Return those that are played together and aren't over. No other lacks an end."""
        return self.filter(ends_at=None)

    def entered_by(self, user: User) -> "ContestQuerySet":
        """Return the contests that a user is in, the latest first."""
        return self.filter(entrants__user=user, entrants__is_removed=False).order_by("-pk")


class Contest(HouseRules):
    slug = models.CharField(max_length=12, unique=True, default=new_slug, help_text="In its link")
    name = models.CharField(_("Name of the contest"), max_length=NAME_LENGTH)
    form = models.CharField(_("How it is played"), max_length=8, choices=Form, default="own_time")
    mode = models.CharField(_("Bidding"), max_length=8, choices=BiddingMode, default="points")
    length = models.PositiveSmallIntegerField(_("Deals"), default=6)
    created_at = models.DateTimeField(_("made"), default=timezone.now)
    ends_at = models.DateTimeField(_("ends"), null=True, help_text="Its deadline, or when it ended")

    # Only for a contest that is played together:
    round = models.PositiveSmallIntegerField(default=0, help_text="The latest that was seated")
    next_round_at = models.DateTimeField(null=True, help_text="Set only between rounds")
    due_at = models.DateTimeField(null=True, db_index=True, help_text="When it must next advance")

    objects = ContestQuerySet.as_manager()

    class Meta:
        app_label = "games"
        verbose_name, verbose_name_plural = _("contest"), _("contests")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("contest", args=[self.slug])

    @property
    def socket_address(self) -> str:
        return f"/ws/contests/{self.slug}/"

    @property
    def rules(self) -> Rules:
        return Rules(Mode(self.mode), **self.house_rules)

    @property
    def is_together(self) -> bool:
        return self.form == Form.TOGETHER

    @property
    def is_over(self) -> bool:
        return self.ends_at is not None and self.ends_at <= timezone.now()

    @property
    def is_live(self) -> bool:
        """Return whether it is played together and isn't over, so that entrants wait on others."""
        return self.ends_at is None

    @property
    def stage(self) -> str:
        """Return "coming", "running" or "finished"."""
        if self.is_over:
            return "finished"
        return "coming" if self.is_together and not self.round else "running"

    @property
    def rounds(self) -> int:
        return self.length // DEALS_A_ROUND

    @property
    def is_in_round(self) -> bool:
        return bool(self.round) and self.next_round_at is None and not self.is_over

    @property
    def round_deals(self) -> range:
        """Return the numbers of the latest round's deals."""
        last = self.round * DEALS_A_ROUND
        return range(last - DEALS_A_ROUND + 1, last + 1)


class ContestDeal(models.Model):
    """Places a shared deal in a contest, with the seed that it was shuffled from."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="deals", db_index=False)
    number = models.PositiveSmallIntegerField(help_text="From 1")
    shared = models.OneToOneField(SharedDeal, models.PROTECT, related_name="in_contest")
    server_seed = models.CharField(max_length=64, help_text="Secret until the deal opens")
    master_game = models.OneToOneField(
        Game, models.PROTECT, null=True, related_name="+", help_text="With master in every seat"
    )

    class Meta:
        app_label = "games"
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["contest", "number"], name="one_contest_deal_a_number")
        ]

    def __str__(self) -> str:
        return f"deal {self.number} of contest {self.contest_id}"

    def get_absolute_url(self) -> str:
        return reverse("contest_deal", args=[self.contest.slug, self.number])

    @property
    def shuffle(self) -> Shuffle:
        return Shuffle(self.server_seed, (self.contest.slug,))

    @property
    def commitment(self) -> str:
        return commitment(self.server_seed)


class Entrant(models.Model):
    """One person in a contest. Their results belong to it, and it outlasts their account."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="entrants", db_index=False)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="entrants"
    )
    nickname = models.CharField(_("Your name"), max_length=NAME_LENGTH, blank=True)
    portrait = models.CharField(max_length=12, choices=Portrait, default=Portrait.MAN)
    joined_at = models.DateTimeField(_("joined"), default=timezone.now)
    is_organiser = models.BooleanField(_("Organiser"), default=False)
    sits_out = models.BooleanField(default=False, help_text="They have left, or only organise")
    is_removed = models.BooleanField(_("removed"), default=False)

    class Meta:
        app_label = "games"
        ordering = ["pk"]
        verbose_name, verbose_name_plural = _("entrant"), _("Entrants")
        constraints = [models.UniqueConstraint(fields=["contest", "user"], name="one_entry_a_user")]

    def __str__(self) -> str:
        return self.nickname or gettext("Former player")


class ContestTry(models.Model):
    """Links an entrant to the seat in which they play a deal."""

    deal = models.ForeignKey(ContestDeal, models.CASCADE, related_name="tries", db_index=False)
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="tries")
    seat = models.OneToOneField(Seat, models.PROTECT, related_name="contest_try")
    table = models.PositiveSmallIntegerField(default=0, help_text="From 1, if played together")
    ended_at = models.DateTimeField(null=True)
    score = models.BigIntegerField(null=True, help_text="Set if it was finished in time")

    class Meta:
        app_label = "games"
        constraints = [models.UniqueConstraint(fields=["deal", "entrant"], name="one_contest_try")]

    def __str__(self) -> str:
        return f"entrant {self.entrant_id} in {self.deal}"
