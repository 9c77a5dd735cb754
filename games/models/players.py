from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.names import NAME_LENGTH

from .choices import BiddingMode, HouseRules, Pace, Portrait, Tier

STARTING_SCORE = 1000


class Player(HouseRules):
    """Stores a user's lobby choices and settings, and the totals of this season's ledger."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="player"
    )
    tier = models.CharField(max_length=8, choices=Tier, default=Tier.NOVICE)
    mode = models.CharField(max_length=8, choices=BiddingMode, default=BiddingMode.POINTS)

    nickname = models.CharField(max_length=NAME_LENGTH, blank=True)
    portrait = models.CharField(max_length=12, choices=Portrait, default=Portrait.MAN)
    sound = models.BooleanField(_("Sound"), default=True)
    pace = models.CharField(_("Bots' pace"), max_length=8, choices=Pace, default=Pace.REAL)
    counter = models.BooleanField(_("Card counter"), default=True)
    auto_pass = models.BooleanField(_("Pass when nothing beats the play"), default=False)
    smart_pick = models.BooleanField(_("Smart picking"), default=False)

    season = models.PositiveIntegerField(default=0)
    score = models.BigIntegerField(default=STARTING_SCORE)
    landlord_wins = models.PositiveIntegerField(default=0)
    landlord_losses = models.PositiveIntegerField(default=0)
    peasant_wins = models.PositiveIntegerField(default=0)
    peasant_losses = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return str(self.user)

    @classmethod
    def of(cls, user: User | None) -> "Player":
        """Return the user's player, or unsaved defaults for a visitor or one who has not played."""
        return getattr(user, "player", None) or cls()

    @classmethod
    def locked(cls, user_id: int) -> "Player":
        """Return the user's player with its row locked, so that their requests take turns."""
        return cls.objects.select_for_update().get_or_create(user_id=user_id)[0]

    @classmethod
    def remember(cls, user: User, **choices: object) -> None:
        """Save these fields alone, so that nothing saved from another tab is undone."""
        cls.objects.update_or_create(user_id=user.pk, defaults=choices)

    @property
    def wins(self) -> int:
        return self.landlord_wins + self.peasant_wins

    @property
    def losses(self) -> int:
        return self.landlord_losses + self.peasant_losses
