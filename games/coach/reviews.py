"""Reviews a finished game's decisions a few at a time, and stores the verdicts.

Each request does a little and reports its progress, so there is no job to lose in a restart.
"""

import logging
from concurrent.futures import Future, wait
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple, TypeVar

from django.utils.translation import gettext as _

from ddzsite.common.refusals import RefusalError
from games.bots.judging.reasons import Reason, explain, explain_stake
from games.engine.judging import parse_play
from games.engine.moves import Bid, Choice, Double, Move, notation_of
from games.engine.plays import Play
from games.engine.position import PlayPosition, Position
from games.engine.state import State
from games.engine.view import View
from games.models import Action, Actor, Seat, Verb
from games.tables.log import last_deal, move_of
from games.workers import WorkerError, judgements
from games.workers.waiting import prepare_to_wait

from .models import Review, Story

logger = logging.getLogger(__name__)
Key = TypeVar("Key")
Answer = TypeVar("Answer")
Steps = list[tuple[Action, State]]

REVIEWS_A_REQUEST = 6
SECONDS_A_REQUEST = 45  # a proxy gives up at 60


class Decision(NamedTuple):
    step: int
    state: State
    made: Choice

    @property
    def position(self) -> Position:
        return View.of(self.state, self.state.turn).position

    @property
    def choice(self) -> str:
        """Return the choice that was made, as text in the form of `Review.advice`."""
        return notation_of(self.made)

    def reason_in(self, review: Review) -> Reason:
        """Return the reason that a review stores, or else the one that the rules give."""
        if review.reason:
            return Reason.from_json(review.reason, self.state.wild)
        advice = review.advice
        match self.position, self.made:
            case PlayPosition() as position, Play() as play:
                return explain(position, play, parse_play(advice, self.state.wild))
            case position, Bid(made) | Double(made) if not isinstance(position, PlayPosition):
                return explain_stake(position, made, int(advice))
        raise ValueError(f"{self.made} is no choice in {self.position}")


def decisions(seat: Seat, steps: Steps | None = None) -> dict[int, Decision]:
    """Return the player's own turns by step, including forced ones, which the graph needs."""
    if not seat.game.is_over:
        raise RefusalError(_("The coach looks only at finished games."))
    pairs = enumerate(pairwise(steps or last_deal(seat.game)))
    return {
        step: Decision(step, before, _choice_of(move_of(action), after))
        for step, ((_action, before), (action, after)) in pairs
        if action.seat == seat.index and action.verb != Verb.LEAVE
        if action.actor in (Actor.PLAYER, Actor.AUTO_PASS)
    }


def _choice_of(move: Move, after: State) -> Choice:
    return move if isinstance(move, Bid | Double) else after.turns[-1].play


def advance(seat: Seat, step: int) -> int | None:
    """Review a few decisions from `step` on, and return the step to go on from, if any.

    The lines and the story come last. What fails is tried again when the player next asks.
    """
    steps, done = last_deal(seat.game), set(seat.reviews.values_list("step", flat=True))
    waiting = [one for at, one in decisions(seat, steps).items() if at >= step and at not in done]
    review_each(seat, waiting[:REVIEWS_A_REQUEST])
    if later := waiting[REVIEWS_A_REQUEST:]:
        return later[0].step
    add_lines(seat, steps)
    if not Story.objects.filter(seat=seat).exists():
        told = _answers({seat: judgements.look_back(steps[-1][1], seat.index)}).values()
        Story.objects.bulk_create(
            [Story(seat=seat, **one._asdict()) for one in told], ignore_conflicts=True
        )
    return None


def review_each(seat: Seat, some: list[Decision]) -> None:
    verdicts = _answers({one.step: judgements.review(one.position, one.made) for one in some})
    reviews = [Review.of(seat, step, verdict) for step, verdict in verdicts.items()]
    Review.objects.bulk_create(reviews, ignore_conflicts=True)  # another tab may be asking too


def add_lines(seat: Seat, steps: Steps | None = None) -> None:
    """Look for a line for each mistake in play that has had no search for one."""
    asked, made_at = {}, decisions(seat, steps)
    for review in seat.reviews.filter(is_mistake=True, line__isnull=True):
        _step, state, made = decision = made_at[review.step]
        if isinstance(made, Play):
            advice, read = parse_play(review.advice, state.wild), decision.reason_in(review).read
            asked[review.pk] = judgements.line_after(state, advice, made, read)
    for review_id, line in _answers(asked).items():
        seat.reviews.filter(pk=review_id).update(line=line._asdict() if line else {})


def line_from(decision: Decision, review: Review) -> list[State]:
    """Return the states of a sample continuation that begins with the play the coach advised."""
    state = decision.state
    assert state.card_play
    assert review.line
    hands = tuple(map(tuple, review.line["hands"]))
    states = [state := replace(state, card_play=replace(state.card_play, hands=hands))]
    for notation in review.line["plays"]:
        states.append(state := state.after_play(parse_play(notation, state.wild)))
    return states


def answer(asked: Future[Answer]) -> Answer:
    for value in _answers({"a question": asked}).values():
        return value
    raise RefusalError(_("The coach can't answer just now. Please try again."), 503)


def _answers(asked: dict[Key, Future[Answer]]) -> dict[Key, Answer]:
    """Wait for the workers' answers and return them by key, leaving out those that fail."""
    prepare_to_wait()
    wait(asked.values(), SECONDS_A_REQUEST)
    answers = {}
    for key, future in asked.items():
        try:
            answers[key] = future.result(timeout=0)
        except (TimeoutError, WorkerError) as error:
            future.cancel()
            logger.error("the coach has no answer for %s: %r", key, error)
    return answers
