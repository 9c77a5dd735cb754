"""Picks a day's deals, says when the day ends, and finds `master`'s own result in each."""

from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import partial
from threading import Lock

from django.db import IntegrityError, transaction
from django.db.models import Max
from django.utils import timezone

from games import workers
from games.bots.bot import UNPREDICTABLE
from games.engine.dealing import Deal
from games.engine.scoring import settle
from games.models import SharedDeal
from games.tables.shared_deals import played_by_master
from games.workers.waiting import return_connection, wait_for

from .models import DailyDeal
from .picking import RULES, candidate, is_decided_by_skill

# Everyone comes at once when the day turns, and the work is needed only once.
_picking, _playing = Lock(), Lock()


def end_of(day: date) -> datetime:
    """Return the midnight that ends the day, or a later one set before the time zone changed."""
    midnight = timezone.make_aware(datetime.combine(day + timedelta(1), time()))
    promised = SharedDeal.objects.filter(daily__day=day).aggregate(at=Max("opens_at"))["at"]
    return max(midnight, promised or midnight)


def is_over(day: date) -> bool:
    return end_of(day) <= timezone.now()


def load_or_pick(day: date, number: int) -> DailyDeal:
    """Return one of a day's deals, picking it if nobody has yet. This may raise WorkerError."""
    stored = DailyDeal.objects.filter(day=day, number=number)
    if not stored.exists():
        return_connection()
        with _picking, suppress(IntegrityError):  # another process may store its pick first
            if not stored.exists():
                store(day, number, wait_for(partial(_pick, number)))
    return stored.get()


@transaction.atomic
def store(day: date, number: int, deal: Deal) -> DailyDeal:
    shared = SharedDeal.store(deal, opens_at=end_of(day))
    return DailyDeal.objects.create(day=day, number=number, shared=shared)


async def _pick(number: int) -> Deal:
    """Return a deal that skill decides. Each candidate is a job, so tables get turns between."""
    while True:
        deal = candidate(number, UNPREDICTABLE)
        if await workers.run(partial(is_decided_by_skill, deal)):
            return deal


def have_master_play(daily: DailyDeal) -> None:
    """Store `master`'s result in the player's seat, unless it is known or the workers fail."""
    if daily.master_change is not None or workers.are_loading():
        return
    return_connection()
    with _playing:
        daily.refresh_from_db()
        if daily.master_change is None:
            end = wait_for(partial(played_by_master, daily.shared, RULES))
            if end and (settlement := settle(end)):
                daily.master_change = settlement.scores[0]
                daily.save(update_fields=["master_change"])
