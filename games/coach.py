"""The coach's reviews of a finished game, computed a few at a time and stored.

Each request does a little and reports its progress, so there is no job to lose in a restart.
"""

from concurrent.futures import BrokenExecutor
from itertools import pairwise
from typing import NamedTuple

from django.db import close_old_connections
from django.utils.translation import gettext as _

from accounts.refusals import RefusalError
from games import thinking
from games.engine.moves import Bid, Choice
from games.engine.position import Position
from games.engine.view import View
from games.models import Actor, Review, Seat, Verb
from games.tables.log import last_deal

REVIEWS_A_REQUEST = 4
COSTLIEST = 3


class Decision(NamedTuple):
    step: int
    position: Position
    made: Choice


def decisions(seat: Seat) -> list[Decision]:
    if not seat.game.is_over:
        raise RefusalError(_("The coach looks only at finished games."))
    return [
        Decision(
            step,
            View.of(before, seat.index).position,
            Bid(int(action.value)) if action.verb == Verb.BID else after.turns[-1].play,
        )
        for step, ((_action, before), (action, after)) in enumerate(pairwise(last_deal(seat.game)))
        if (action.seat, action.actor) == (seat.index, Actor.PLAYER) and action.verb != Verb.LEAVE
    ]


def advance(seat: Seat) -> None:
    done = set(seat.reviews.values_list("step", flat=True))
    waiting = [decision for decision in decisions(seat) if decision.step not in done]
    verdicts = {
        step: thinking.review(position, made)
        for step, position, made in waiting[:REVIEWS_A_REQUEST]
    }
    close_old_connections()  # the tables draw on the same pool, and this may wait a while
    try:
        reviews = [Review(seat=seat, step=step, **one.result()) for step, one in verdicts.items()]
    except BrokenExecutor:
        return  # its worker was killed; the next request starts another
    Review.objects.bulk_create(reviews, ignore_conflicts=True)  # another tab may be asking too


def costliest(reviews: list[Review]) -> list[Review]:
    mistakes = [review for review in reviews if review.is_mistake]
    return sorted(mistakes, key=lambda review: -review.cost)[:COSTLIEST]
