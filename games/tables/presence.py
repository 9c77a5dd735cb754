"""Who is connected to a friends' table."""

from datetime import timedelta

from django.utils import timezone

from games.models import Room, Seat

from .moves import set_autopilot
from .table import Table

HEARTBEAT = 5  # seconds
_STARTED_AT = timezone.now()


def is_away(seat: Seat) -> bool:
    silence = timezone.now() - seat.seen_at if seat.seen_at else timedelta.max
    return seat.is_person and silence > timedelta(seconds=2.5 * HEARTBEAT)


def arrive(table: Table, seat: Seat) -> None:
    # A socket that fell silent without a goodbye lost its server. That must cost nobody time.
    silent_since = max(_STARTED_AT, timezone.now() - timedelta(seconds=HEARTBEAT + 1))
    if seat.seen_at and seat.seen_at < silent_since:
        Room.objects.filter(games=table.game).update(clock_from=timezone.now())
    if seat.timed_out:  # its player is back; one who chose autopilot may not be
        set_autopilot(seat, on=False)
    keep_alive(seat)


def keep_alive(seat: Seat) -> None:
    Seat.objects.filter(pk=seat.pk).update(seen_at=timezone.now())


def depart(seat: Seat) -> None:
    Seat.objects.filter(pk=seat.pk).update(seen_at=None)
