"""Deleting a user first settles their games as leaving, and takes their name off the logs."""

from typing import Any

from django.dispatch import receiver

from accounts.models import User, user_departing
from games.models import Actor
from games.tables.moves import withdraw

from .membership import leave_room, room_of


@receiver(user_departing)
def settle_and_forget(user: User, **kwargs: Any) -> None:
    if room := room_of(user):
        leave_room(room, user, Actor.HOUSE)
    for seat in user.seats.filter(change=None, bot=""):
        withdraw(seat, Actor.HOUSE)
    user.seats.update(nickname="")
