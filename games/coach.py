"""The coach's reviews of a finished game, computed a few at a time and stored.

Each request does a little and reports its progress, so there is no job to lose in a restart.
"""

import logging
from concurrent.futures import wait
from itertools import pairwise
from typing import NamedTuple

from django.db import close_old_connections
from django.utils.translation import gettext as _

from ddzsite.common.refusals import RefusalError
from games import workers
from games.engine.moves import Bid, Choice, Double, Move
from games.engine.position import Position
from games.engine.state import State
from games.engine.view import View
from games.models import Actor, Review, Seat, Verb
from games.tables.log import last_deal, move_of

logger = logging.getLogger(__name__)
REVIEWS_A_REQUEST = 4
SECONDS_A_REQUEST = 45  # a proxy gives up at 60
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
            _choice_of(move_of(action), after),
        )
        for step, ((_action, before), (action, after)) in enumerate(pairwise(last_deal(seat.game)))
        if (action.seat, action.actor) == (seat.index, Actor.PLAYER) and action.verb != Verb.LEAVE
    ]


def _choice_of(move: Move, after: State) -> Choice:
    return move if isinstance(move, Bid | Double) else after.turns[-1].play


def advance(seat: Seat, step: int) -> int | None:
    """Reviews a few decisions from `step` on, and returns the step to go on from, if any.

    A decision that fails is passed over, and is tried again when the player next asks.
    """
    done = set(seat.reviews.values_list("step", flat=True))
    waiting = [one for one in decisions(seat) if one.step >= step and one.step not in done]
    now, later = waiting[:REVIEWS_A_REQUEST], waiting[REVIEWS_A_REQUEST:]
    asked = {one.step: workers.review(one.position, one.made) for one in now}
    close_old_connections()  # the tables draw on the same pool, and this may wait a while
    wait(asked.values(), SECONDS_A_REQUEST)
    reviews = []
    for asked_step, answer in asked.items():
        try:
            reviews.append(Review(seat=seat, step=asked_step, **answer.result(timeout=0)))
        except (TimeoutError, workers.WorkerError) as error:
            answer.cancel()
            logger.error("game %s: no review of step %s: %r", seat.game, asked_step, error)
    Review.objects.bulk_create(reviews, ignore_conflicts=True)  # another tab may be asking too
    return later[0].step if later else None


def costliest(reviews: list[Review]) -> list[Review]:
    mistakes = [review for review in reviews if review.is_mistake]
    return sorted(mistakes, key=lambda review: -review.cost)[:COSTLIEST]
