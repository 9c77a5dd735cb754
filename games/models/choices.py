from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.bots.bot import Level
from games.engine.bidding import Mode
from games.engine.rules import ALL_HOUSE_RULES


class Tier(models.TextChoices):
    """Names a lobby's level of play after the bots that sit there."""

    NOVICE = Level.NOVICE.value, pgettext_lazy("tier", "Beginner")
    REGULAR = Level.REGULAR.value, pgettext_lazy("tier", "Regular")
    MASTER = Level.MASTER.value, pgettext_lazy("tier", "Master")


class BiddingMode(models.TextChoices):
    POINTS = Mode.POINTS.value, pgettext_lazy("mode", "Bid points")
    ROB = Mode.ROB.value, pgettext_lazy("mode", "Call and rob")


class Pace(models.TextChoices):
    REAL = "real", pgettext_lazy("pace", "Lifelike")
    QUICK = "quick", pgettext_lazy("pace", "Quick")
    INSTANT = "instant", pgettext_lazy("pace", "Instant")


class Portrait(models.TextChoices):
    """Lists the faces that a player may choose. Each is a file in static/art/portraits."""

    MAN = "person-0", _("Young man")
    WOMAN = "person-1", _("Young woman")
    UNCLE = "person-2", _("Uncle")
    AUNT = "aunt", _("Aunt")
    GRANDPA = "grandpa", _("Grandpa")
    GRANDMA = "grandma", _("Grandma")
    BOY = "boy", _("Boy")
    GIRL = "girl", _("Girl")


class HouseRules(models.Model):
    """Adds a field for each house rule to a model under which games are chosen or played."""

    doubling = models.BooleanField(_("Doubling"), default=False)
    clumped = models.BooleanField(_("No shuffle"), default=False)
    wild = models.BooleanField(_("Wild cards"), default=False)

    class Meta:
        abstract = True

    @property
    def house_rules(self) -> dict[str, bool]:
        return {name: getattr(self, name) for name in ALL_HOUSE_RULES}


BASES: dict[str, int] = {Tier.NOVICE: 10, Tier.REGULAR: 30, Tier.MASTER: 100}
