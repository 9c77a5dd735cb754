from collections import Counter
from collections.abc import Sequence
from datetime import timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Pace
from accounts.names import NAME_LENGTH

from .choices import BiddingMode, Tier
from .games import Seat

AWAY_AFTER = timedelta(minutes=2)  # time enough to paste the link into a chat


class Clock(models.IntegerChoices):
    SHORT = 30, _("30 s")
    MEDIUM = 60, _("60 s")
    LONG = 120, _("120 s")
    OFF = 0, _("No clock")


class Room(models.Model):
    """A friends' table, which lasts from deal to deal."""

    code = models.CharField(max_length=6)
    mode = models.CharField(_("Bidding"), max_length=8, choices=BiddingMode, default="points")
    tier = models.CharField(_("Bots"), max_length=8, choices=Tier, default=Tier.REGULAR)
    pace = models.CharField(_("Bots' pace"), max_length=8, choices=Pace, default=Pace.QUICK)
    clock = models.PositiveSmallIntegerField(_("Turn clock"), choices=Clock, default=Clock.SHORT)
    clock_from = models.DateTimeField(default=timezone.now, help_text="No turn began before this")
    ticket = models.CharField(max_length=32, help_text="Names the next deal's server seed")
    is_open = models.BooleanField(default=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["code"], condition=models.Q(is_open=True), name="one_open_room_a_code"
            )
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.code])

    @property
    def clock_choices(self) -> Sequence[tuple[int, object]]:
        return Clock.choices

    def tally(self) -> Counter[tuple[int, int | None]]:
        """The running total of each (seat, user). A bot's user is None."""
        settled = Seat.objects.filter(game__room=self, change__isnull=False).order_by()
        totals = settled.values_list("index", "user").annotate(total=models.Sum("change"))
        return Counter({(index, user): total for index, user, total in totals})

    def host(self) -> "Member | None":
        """Of those who are here, the one who came first."""
        return min(self.members.all(), key=lambda member: member.is_away, default=None)


class Member(models.Model):
    """Someone seated in an open room."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="members", db_index=False)
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="member")
    index = models.PositiveSmallIntegerField()
    nickname = models.CharField(max_length=NAME_LENGTH)
    seed = models.CharField(max_length=32, blank=True, help_text="Given when ready for a deal")
    seen_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["room", "index"], name="one_member_a_seat")]

    def __str__(self) -> str:
        return self.nickname

    @property
    def is_away(self) -> bool:
        return timezone.now() - self.seen_at > AWAY_AFTER
