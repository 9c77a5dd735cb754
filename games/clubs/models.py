"""Stores clubs, their members and weeks, and which tables and contests are theirs."""

from datetime import date, timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.names import NAME_LENGTH
from games.models.choices import Portrait
from games.models.games import Seat, new_slug


def this_monday() -> date:
    today = timezone.localdate()
    return today - timedelta(today.weekday())


class Club(models.Model):
    slug = models.CharField(max_length=12, unique=True, default=new_slug, help_text="In its link")
    name = models.CharField(_("Name of the club"), max_length=NAME_LENGTH)
    created_at = models.DateTimeField(_("made"), default=timezone.now)
    open_week = models.DateField(default=this_monday, help_text="The Monday that its scores follow")
    kept_out = models.ManyToManyField(
        settings.AUTH_USER_MODEL, related_name="+", help_text="Removed since its link was made"
    )

    class Meta:
        app_label = "games"
        verbose_name, verbose_name_plural = _("club"), _("Clubs")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.slug])

    @property
    def socket_address(self) -> str:
        return f"/ws/c/{self.slug}/"

    @property
    def group(self) -> str:
        """The name under which its events are sent."""
        return f"club.{self.pk}"


class ClubMember(models.Model):
    """One person's place in a club. The open week's scores belong to it."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="members", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="club_places")
    nickname = models.CharField(_("Nickname"), max_length=NAME_LENGTH)
    portrait = models.CharField(max_length=12, choices=Portrait)
    is_owner = models.BooleanField(_("Club owner"), default=False)
    joined_at = models.DateTimeField(_("joined"), default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now, help_text="Their latest visit")

    class Meta:
        app_label = "games"
        ordering = ["pk"]
        verbose_name, verbose_name_plural = _("member"), _("Members")
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="one_place_a_club")]

    def __str__(self) -> str:
        return self.nickname


class ClubScore(models.Model):
    """A member's result in a daily deal of the open week. It stays with the place if that moves."""

    member = models.ForeignKey(ClubMember, models.CASCADE, related_name="scores", db_index=False)
    deal = models.ForeignKey("DailyDeal", models.CASCADE, related_name="+")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    score = models.BigIntegerField()

    class Meta:
        app_label = "games"
        constraints = [models.UniqueConstraint(fields=["member", "deal"], name="one_club_score")]


class WeekStanding(models.Model):
    """A row of a week's standings. It is stored once the week is over, and then never changes."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="standings", db_index=False)
    monday = models.DateField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="week_standings"
    )
    nickname = models.CharField(max_length=NAME_LENGTH, blank=True)
    portrait = models.CharField(max_length=12, choices=Portrait)
    rank = models.PositiveSmallIntegerField()
    tenths = models.PositiveIntegerField(help_text="Match points, of which a deal has up to 100")
    deals = models.PositiveSmallIntegerField()

    class Meta:
        app_label = "games"
        ordering = ["rank", "pk"]
        indexes = [models.Index(fields=["club", "rank", "monday"], name="winners")]

    def __str__(self) -> str:
        return self.nickname or gettext("Former player")


class ClubTable(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="tables")
    room = models.OneToOneField("Room", models.CASCADE, related_name="in_club")

    class Meta:
        app_label = "games"


class ClubContest(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="contests")
    contest = models.OneToOneField("Contest", models.CASCADE, related_name="in_club")

    class Meta:
        app_label = "games"
