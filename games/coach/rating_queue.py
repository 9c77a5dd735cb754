"""Games on their way to a rating. The queue is in the database, so a restart loses none."""

from datetime import datetime, timedelta
from itertools import pairwise
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from games.bots.judging.scale import game_points, scale
from games.engine.state import State
from games.models import Actor, Seat, Verb
from games.tables.log import last_deal

from .models import BookEntry, RatedGame

GAMES_A_CLAIM = 8
CLAIM = timedelta(seconds=20)  # if its process dies, the games are then due again
AFTER_A_FAILURE = timedelta(minutes=10)
SUSPECT_POINTS = -6  # a play that loses more is shown to the coach, for the book


class Claimed(NamedTuple):
    rated: RatedGame
    seat: Seat
    end: State
    own_turns: dict[int, int]  # those of the card play that the player made, and their steps


def claim() -> list[RatedGame]:
    """The latest games first, as their players may be waiting. No other process gets the same."""
    now = timezone.now()
    due = RatedGame.objects.filter(due_at__isnull=False, due_at__lte=now)
    if not (games := list(due.order_by("-pk").values_list("pk", flat=True)[:GAMES_A_CLAIM])):
        return []
    due.filter(pk__in=games).update(due_at=now + CLAIM)
    return list(RatedGame.objects.filter(pk__in=games, due_at=now + CLAIM).select_related("game"))


def load(rated: RatedGame) -> Claimed:
    seat, steps = rated.game.seats.get(bot=""), last_deal(rated.game)
    own_turns = {
        len(before.turns): step
        for step, ((_, before), (action, _)) in enumerate(pairwise(steps))
        if (action.seat, action.verb, action.actor) == (seat.index, Verb.LAY, Actor.PLAYER)
    }
    return Claimed(rated, seat, steps[-1][1], own_turns)


@transaction.atomic
def store(results: list[tuple[Claimed, dict[int, float]]]) -> None:
    """Each comes with the points of every turn at which its seat had a choice."""
    for (rated, seat, end, own_turns), by_turn in results:
        own = {own_turns[turn]: points for turn, points in by_turn.items() if turn in own_turns}
        share, points = len(own) / max(len(by_turn), 1), game_points(own.values())
        if end.forfeit is not None:
            played = sum(len(turn.cards) for turn in end.turns if turn.seat == seat.index)
            share *= played / (played + len(end.hands[seat.index]))
        form = scale().form(points, as_landlord=rated.as_landlord, share=share)
        if _update(rated, due_at=None, points=points, share=share, form=form):
            rated.refresh_from_db(fields=["user"])  # its guest may have signed in meanwhile
            suspects = [step for step, gained in own.items() if gained < SUSPECT_POINTS]
            BookEntry.objects.bulk_create(
                [BookEntry(user_id=rated.user_id, seat=seat, step=step) for step in suspects],
                ignore_conflicts=True,
            )


def put_off(rated: RatedGame) -> bool:
    return _update(rated, due_at=timezone.now() + AFTER_A_FAILURE)


def _update(rated: RatedGame, **fields: float | datetime | None) -> bool:
    """False if the claim has lapsed and been taken over, or the user has been deleted."""
    return bool(RatedGame.objects.filter(pk=rated.pk, due_at=rated.due_at).update(**fields))
