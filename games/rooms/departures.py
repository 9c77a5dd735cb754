"""Deleting a user first settles their games as leaving, and takes their name off the logs."""

from typing import Any

from django.dispatch import receiver

from accounts.models import User, user_departing
from games.models import Actor, Room
from games.tables.moves import withdraw

from .membership import leave_room


@receiver(user_departing)
def settle_and_forget(user: User, **kwargs: Any) -> None:
    for room in Room.objects.filter(members__user=user):
        leave_room(room, user, Actor.HOUSE)
    for seat in user.seats.filter(change=None, bot=""):
        withdraw(seat, Actor.HOUSE)
    user.seats.update(nickname="")
