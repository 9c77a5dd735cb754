"""Plugs the coach into the site: rating each scored game, and its cards in the lobby."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.events import guest_merged
from accounts.guests import known_user
from accounts.models import User
from ddzsite.common.slots import fill_slot
from ddzsite.common.tasks import run_beside_server
from games.events import game_ended
from games.models import Game, GameKind, Seat

from . import book, rater
from .models import BookEntry, RatedGame
from .ratings import rating_of


def lobby_context(request: HttpRequest) -> dict[str, Any]:
    user = known_user(request)
    return {"rating": rating_of(user), "mistakes_due": book.due(user).count()}


fill_slot("lobby_improve", "coach/in_lobby.html", lobby_context, order=5)
fill_slot("result", "coach/under_result.html")
run_beside_server(rater.keep_rating)


@receiver(game_ended, sender=GameKind.SCORED)
def queue_for_rating(game: Game, seats: Sequence[Seat], **event: Any) -> None:
    if game.landlord is not None and not (game.clumped or game.wild):
        RatedGame.objects.bulk_create(
            RatedGame(game=game, user_id=seat.user_id, as_landlord=seat.index == game.landlord)
            for seat in seats
            if seat.user_id
        )
        transaction.on_commit(rater.wake)


@receiver(guest_merged)
def move_ratings_and_book(guest: User, account: User, **event: Any) -> None:
    RatedGame.objects.filter(user=guest).update(user=account)
    # In a game that both played the account keeps its own seat, and so none of the guest's entries.
    entries = BookEntry.objects.filter(user=guest, seat__user=guest)
    entries.exclude(seat__game__seats__user=account).update(user=account)
