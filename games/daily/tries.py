"""Begins and keeps each player's one try at each daily deal."""

from datetime import date

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from games.models import Game, GameKind, Player, Seat, Tier, Verb
from games.tables.leaving import forfeit
from games.tables.starting import start

from . import deals, friends
from .models import DailyDeal, DailyTry
from .picking import LANDLORDS, RULES


def play_url(day: date, *, as_practice: bool) -> str:
    """Return where a button posts for the day's next deal. Practice must be asked for by name."""
    return reverse("play_daily", args=[day]) + ("?practice=yes" if as_practice else "")


def paused(user: User | None) -> QuerySet[DailyTry]:
    """Return the user's unfinished tries: those that count before practice, the latest first."""
    tries = DailyTry.objects.filter(user=user, seat__change=None)
    return tries.select_related("deal", "seat__game").order_by("-counts", "-pk")


def next_number(user: User | None, day: date) -> int | None:
    """Return the number of the day's first deal that the user has not finished, if there is one."""
    finished = DailyTry.objects.filter(user=user, deal__day=day, seat__change__isnull=False)
    return min(LANDLORDS.keys() - finished.values_list("deal__number", flat=True), default=None)


@transaction.atomic
def begin(user: User, daily: DailyDeal) -> DailyTry:
    """Return the user's try at this deal, starting its game if they have none yet."""
    Player.locked(user.pk)
    if begun := user.daily_tries.filter(deal=daily).first():
        return begun
    shared, ends_at = daily.shared, deals.end_of(daily.day)
    game = Game(kind=GameKind.DAILY, tier=Tier.MASTER, mode=RULES.mode, base=RULES.base)
    game.shared_deal, counts = shared, game.started_at < ends_at
    if counts and shared.opens_at < ends_at:  # a change of time zone has lengthened the day
        shared.opens_at = ends_at
        shared.save(update_fields=["opens_at"])
    start(game, [Seat(index=0, user=user)], shared.deal)
    return user.daily_tries.create(deal=daily, seat=game.seats.get(index=0), counts=counts)


def carry_over(guest: User, account: User, **event: object) -> list[str]:
    """Give the account a guest's tries. Of two at one deal, the account's stands on a tie."""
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
    """Return 0 if a try was only opened, 1 if it was played as practice, and 2 if it counts."""
    if one.seat.change is None and not one.seat.game.actions.filter(seat=0, verb=Verb.LAY).exists():
        return 0
    return 2 if one.counts else 1


def _drop(one: DailyTry, kept: DailyTry) -> None:
    friends.move_followers(one, kept)
    one.delete()  # first, so that nobody who hears of the game's end takes it for a result
    forfeit(one.seat.game, one.user)
    Seat.objects.filter(pk=one.seat_id).update(user=None)
