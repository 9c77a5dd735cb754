"""Each player's one try at each deal."""

from datetime import date

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from games.models import Game, GameKind, Player, Seat, Tier, Verb
from games.tables.leaving import forfeit
from games.tables.starting import start

from . import days, friends
from .models import DailyDeal, DailyTry
from .picking import LANDLORDS, RULES

PRACTICE = "practice"  # ends the `subject` of a game that was begun after its day


def play_url(day: date, *, as_practice: bool) -> str:
    """Return where a button posts for the day's next deal. Practice must be asked for by name."""
    return reverse("play_daily", args=[day]) + (f"?{PRACTICE}=yes" if as_practice else "")


def paused(user: User | None) -> QuerySet[DailyTry]:
    """Return the user's unfinished tries: those that count before practice, the latest first."""
    tries = DailyTry.objects.filter(user=user, seat__change=None)
    return tries.select_related("deal", "seat__game").order_by("-counts", "-pk")


def next_number(user: User | None, day: date) -> int | None:
    """Of the first deal that the user has not finished."""
    finished = DailyTry.objects.filter(user=user, deal__day=day, seat__change__isnull=False)
    return min(LANDLORDS.keys() - finished.values_list("deal__number", flat=True), default=None)


@transaction.atomic
def begin(user: User, daily: DailyDeal) -> DailyTry:
    """The user's try at this deal: a new one, unless there is one already."""
    Player.locked(user.pk)
    if begun := user.daily_tries.filter(deal=daily).first():
        return begun
    counts = not days.is_over(daily.day)
    subject = f"{daily.day} {daily.number}" + ("" if counts else f" {PRACTICE}")
    game = Game(
        kind=GameKind.DAILY, subject=subject, tier=Tier.MASTER, mode=RULES.mode, base=RULES.base
    )
    start(game, [Seat(index=0, user=user)], daily.deal)
    return user.daily_tries.create(deal=daily, seat=game.seats.get(index=0), counts=counts)


def carry_over(guest: User, account: User, **event: object) -> list[str]:
    """Where both have begun a deal, the account's try stands, unless the guest's is worth more."""
    Player.locked(account.pk)
    told = []
    for guests in guest.daily_tries.filter(deal__tries__user=account):
        accounts = account.daily_tries.get(deal=guests.deal_id)
        if _worth(guests) > _worth(accounts):
            _drop(accounts, kept=guests)
        else:
            _drop(guests, kept=accounts)
            told = [_("Where your account had already tried a daily deal, that try stands.")]
    guest.daily_tries.update(user=account)
    friends.carry_over(guest, account)
    return told


def _worth(one: DailyTry) -> int:
    """0 if it was only opened, 1 if it was played as practice, and 2 if played on its day."""
    if one.seat.change is None and not one.seat.game.actions.filter(seat=0, verb=Verb.LAY).exists():
        return 0
    return 2 if one.counts else 1


def _drop(one: DailyTry, kept: DailyTry) -> None:
    friends.move_followers(one, kept)
    forfeit(one.seat.game, one.user)
    Seat.objects.filter(pk=one.seat_id).update(user=None)
    one.delete()
