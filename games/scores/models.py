"""Defines the ledger, of which a score is the sum."""

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models.choices import HouseRules, Tier
from games.models.games import Game


class LedgerEntry(HouseRules):
    """An entry books a scored game or, with no game, a reset. Entries are only ever added."""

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

    # Copied from the game, like its house rules, so that statistics read this table alone.
    tier = models.CharField(max_length=8, choices=Tier, blank=True)
    as_landlord = models.BooleanField(default=False)
    bombs = models.PositiveSmallIntegerField(default=0, help_text="Played by this player")
    spring = models.BooleanField(default=False, help_text="Won with one")

    class Meta:
        app_label = "games"
        verbose_name, verbose_name_plural = _("ledger entry"), _("ledger")
        indexes = [models.Index(fields=["user", "season", "id"], name="season_in_order")]

    def __str__(self) -> str:
        return f"{self.change:+}"
