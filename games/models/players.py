from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from .choices import BiddingMode, Tier
from .games import Game

STARTING_SCORE = 1000


class Player(models.Model):
    """A user's lobby choices, and the running totals of this season's ledger."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="player"
    )
    tier = models.CharField(max_length=8, choices=Tier, default=Tier.NOVICE)
    mode = models.CharField(max_length=8, choices=BiddingMode, default=BiddingMode.POINTS)

    season = models.PositiveIntegerField(default=0)
    score = models.BigIntegerField(default=STARTING_SCORE)
    landlord_wins = models.PositiveIntegerField(default=0)
    landlord_losses = models.PositiveIntegerField(default=0)
    peasant_wins = models.PositiveIntegerField(default=0)
    peasant_losses = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return str(self.user)

    def choose(self, tier: str, mode: str) -> None:
        if (self.tier, self.mode) != (tier, mode):
            self.tier, self.mode = tier, mode
            self.save(update_fields=["tier", "mode"])

    @property
    def wins(self) -> int:
        return self.landlord_wins + self.peasant_wins

    @property
    def losses(self) -> int:
        return self.landlord_losses + self.peasant_losses


class LedgerEntry(models.Model):
    """A scored game's settlement or, with no game, a reset. Entries are only ever added."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="ledger",
        db_index=False,
        verbose_name=_("player"),
    )
    game = models.OneToOneField(Game, models.PROTECT, null=True, verbose_name=_("game"))
    season = models.PositiveIntegerField(_("season"))
    change = models.BigIntegerField(_("change"))
    balance = models.BigIntegerField(_("balance"))
    at = models.DateTimeField(_("time"), default=timezone.now)

    # Copied from the game, so that statistics read this table alone.
    tier = models.CharField(max_length=8, choices=Tier, blank=True)
    as_landlord = models.BooleanField(default=False)
    bombs = models.PositiveSmallIntegerField(default=0, help_text="Played by this player")
    spring = models.BooleanField(default=False, help_text="Won with one")

    class Meta:
        verbose_name, verbose_name_plural = _("ledger entry"), _("ledger")
        indexes = [models.Index(fields=["user", "season", "id"], name="season_in_order")]

    def __str__(self) -> str:
        return f"{self.change:+}"
