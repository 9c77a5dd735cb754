"""Who is connected to a friends' table."""

from datetime import timedelta

from django.utils import timezone

from games.models import Room, Seat

from .moves import set_autopilot
from .table import Table

HEARTBEAT = 5  # seconds


def is_away(seat: Seat) -> bool:
    silence = timezone.now() - seat.seen_at if seat.seen_at else timedelta.max
    return seat.is_person and silence > timedelta(seconds=2.5 * HEARTBEAT)


def arrive(table: Table, seat: Seat) -> None:
    if seat.seen_at and table.state.turn is not None:
        # The last socket never said goodbye, so its server died. That must cost nobody time.
        Room.objects.filter(games=table.game).update(clock_from=timezone.now())
    elif seat.autopilot:
        set_autopilot(seat, on=False)  # its player is back
    keep_alive(seat)


def keep_alive(seat: Seat) -> None:
    Seat.objects.filter(pk=seat.pk).update(seen_at=timezone.now())


def depart(seat: Seat) -> None:
    Seat.objects.filter(pk=seat.pk).update(seen_at=None)
