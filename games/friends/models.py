from datetime import datetime

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from accounts.names import NAME_LENGTH
from games.models.choices import BiddingMode, HouseRules, Pace, Portrait, Tier
from games.models.games import Game, Seat, new_slug
from games.tables.presence import away_since


class Clock(models.IntegerChoices):
    SHORT = 30, _("30 s")
    MEDIUM = 60, _("60 s")
    LONG = 120, _("120 s")
    OFF = 0, _("No clock")


class MatchLength(models.IntegerChoices):
    OPEN_ENDED = 0, _("No end")
    THREE = 3, _("3 deals")
    SIX = 6, _("6 deals")
    TWELVE = 12, _("12 deals")


class Rotation(models.TextChoices):
    STAY = "stay", _("Fixed seats")
    TURNS = "turns", _("Take turns")
    LOSER = "loser", _("The loser gives way")


class Room(HouseRules):
    """A friends' table, which lasts from deal to deal."""

    slug = models.CharField(max_length=12, db_index=True, help_text="In its link; unguessable")
    code = models.CharField(max_length=8, help_text="To read aloud; guesses at it are limited")
    mode = models.CharField(_("Bidding"), max_length=8, choices=BiddingMode, default="points")
    tier = models.CharField(_("Bots"), max_length=8, choices=Tier, default=Tier.REGULAR)
    pace = models.CharField(_("Bots' pace"), max_length=8, choices=Pace, default=Pace.QUICK)
    clock = models.PositiveSmallIntegerField(_("Turn clock"), choices=Clock, default=Clock.SHORT)
    match_length = models.PositiveSmallIntegerField(_("Match"), choices=MatchLength, default=0)
    rotation = models.CharField(_("Seats change"), max_length=8, choices=Rotation, default="stay")
    ticket = models.CharField(max_length=32, help_text="Names the next deal's server seed")
    is_open = models.BooleanField(default=True)

    class Meta:
        app_label = "games"
        constraints = [
            models.UniqueConstraint(
                fields=["code"], condition=models.Q(is_open=True), name="one_open_room_a_code"
            )
        ]

    def __str__(self) -> str:
        return f"{self.code[:4]} {self.code[4:]}"

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.slug])

    @property
    def socket_address(self) -> str:
        return f"/ws/t/{self.slug}/"

    def host(self) -> "Member | None":
        """Return who acts as the host: while the real one is away, whoever came first."""
        members = self.members.all()
        return min(members, key=lambda one: (one.is_away, not one.is_host), default=None)


class Place(models.Model):
    """One person at a friends' table. Their results belong to it, and it outlasts their leaving."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="places")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="places"
    )
    nickname = models.CharField(max_length=NAME_LENGTH, blank=True, help_text="The latest used")
    portrait = models.CharField(max_length=12, choices=Portrait, default=Portrait.MAN)
    entered_at = models.DateTimeField(default=timezone.now, help_text="The latest time")
    arrived_at = models.DateTimeField(default=timezone.now, help_text="The first time")
    left_at = models.DateTimeField(null=True, help_text="When last seen, or removed")
    was_removed = models.BooleanField(default=False, help_text="By the host, at `left_at`")

    class Meta:
        app_label = "games"

    def __str__(self) -> str:
        return self.nickname


class MemberManager(models.Manager["Member"]):
    def get_queryset(self) -> models.QuerySet["Member"]:
        return super().get_queryset().select_related("place", "user__presence")


class Member(models.Model):
    """Someone in an open room, as a player or a spectator."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="members", db_index=False)
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="member")
    place = models.OneToOneField(Place, models.CASCADE, related_name="member")
    nickname = models.CharField(max_length=NAME_LENGTH)
    portrait = models.CharField(max_length=12, choices=Portrait, default=Portrait.MAN)
    is_host = models.BooleanField(default=False)
    index = models.PositiveSmallIntegerField(null=True, help_text="The seat, for the next deal")
    seated_at = models.DateTimeField(default=timezone.now, help_text="When they last sat down")
    queued_at = models.DateTimeField(null=True, help_text="When a spectator asked for a seat")
    seed = models.CharField(max_length=32, blank=True, help_text="Given when ready for a deal")
    ready_at = models.DateTimeField(default=timezone.now, help_text="When their wait began")
    follows = models.ForeignKey(
        "self", models.SET_NULL, null=True, related_name="+", help_text="Who shows them their hand"
    )

    objects = MemberManager()

    class Meta:
        app_label = "games"
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["room", "index"], name="one_member_a_seat")]

    def __str__(self) -> str:
        return self.nickname

    @property
    def is_seated(self) -> bool:
        return self.index is not None

    @property
    def is_away(self) -> bool:
        return away_since(self.user) is not None

    @property
    def last_seen(self) -> datetime:
        return away_since(self.user) or timezone.now()


class SeenHand(models.Model):
    """Records that a spectator was shown a hand. For that deal it binds them, whatever they do."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="seen_hands")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="seen_hands")

    class Meta:
        app_label = "games"


class Match(models.Model):
    """The deals of a room that are added up together."""

    slug = models.CharField(max_length=12, unique=True, default=new_slug)
    room = models.ForeignKey(Room, models.PROTECT, related_name="matches")
    length = models.PositiveSmallIntegerField(choices=MatchLength)
    is_shared = models.BooleanField(default=False)

    # Kept as each deal ends, like its standings.
    deals_played = models.PositiveIntegerField(default=0)
    top_multiplier = models.PositiveIntegerField(default=0)
    top_multiplier_deal = models.PositiveIntegerField(default=0, help_text="Counted from 1")

    class Meta:
        app_label = "games"

    def __str__(self) -> str:
        return self.slug

    def get_absolute_url(self) -> str:
        return reverse("scoreboard", args=[self.slug])

    @property
    def is_complete(self) -> bool:
        return 0 < self.length <= self.deals_played


class Standing(models.Model):
    """A row of a match's scoreboard: the running totals of a place or, with none, of the bots."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="standings")
    place = models.ForeignKey(Place, models.PROTECT, null=True, related_name="standings")
    total = models.BigIntegerField(default=0)
    played = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    landlord_wins = models.PositiveIntegerField(default=0)
    biggest_win = models.BigIntegerField(default=0)

    class Meta:
        app_label = "games"
        ordering = ["pk"]

    def __str__(self) -> str:
        if self.place is None:
            return pgettext("on a scoreboard", "Bots")
        return self.place.nickname or gettext("Former player")


class ChatLine(models.Model):
    """A phrase that someone said, or something that they did. It is shown for a few seconds."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="chat")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)
    name = models.CharField(max_length=NAME_LENGTH)
    other = models.CharField(max_length=NAME_LENGTH, blank=True, help_text="A second name in it")
    key = models.CharField(max_length=16, help_text="Names its text")
    at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        app_label = "games"
        ordering = ["pk"]
