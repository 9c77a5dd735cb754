from django.db import models
from django.utils.translation import pgettext_lazy

from games.bots.bot import Level
from games.engine.bidding import Mode


class Tier(models.TextChoices):
    """A tier is named after its bots."""

    NOVICE = Level.NOVICE.value, pgettext_lazy("tier", "Beginner")
    REGULAR = Level.REGULAR.value, pgettext_lazy("tier", "Regular")
    MASTER = Level.MASTER.value, pgettext_lazy("tier", "Master")


class BiddingMode(models.TextChoices):
    POINTS = Mode.POINTS.value, pgettext_lazy("mode", "Bid points")
    ROB = Mode.ROB.value, pgettext_lazy("mode", "Call and rob")


BASES: dict[str, int] = {Tier.NOVICE: 10, Tier.REGULAR: 30, Tier.MASTER: 100}
