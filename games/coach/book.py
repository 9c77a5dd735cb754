"""Keeps the book of mistakes, which asks a player's costly plays again until they are got right.

Rating a game enters the plays that look costly. The coach confirms or strikes out each of them when
the player opens the book or the game, so no time goes on books that nobody reads.
"""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from games.engine.judging import parse_play
from games.engine.plays import Play
from games.engine.position import PlayPosition
from games.models import Seat
from games.workers import judgements

from . import reviews
from .models import BookEntry, Review

ENOUGH_DUE = 30  # older suspects wait until there are fewer questions than this
GAMES_A_REQUEST = 3
WAITS = (timedelta(minutes=10), timedelta(hours=1), timedelta(days=1))  # after each miss


def entries(user: User | None) -> QuerySet[BookEntry]:
    return _entered(user).exclude(why="")


def due(user: User | None) -> QuerySet[BookEntry]:
    return entries(user).filter(due_at__lte=timezone.now()).order_by("-seat_id", "step")


def suspects(user: User | None) -> QuerySet[BookEntry]:
    """Return the entries that the coach has yet to confirm, or none if enough questions are due."""
    waiting = _entered(user).filter(why="").order_by("-seat_id")
    return waiting if due(user).count() < ENOUGH_DUE else waiting.none()


def _entered(user: User | None) -> QuerySet[BookEntry]:
    return BookEntry.objects.filter(user=user) if user else BookEntry.objects.none()


def gather(user: User) -> bool:
    """Review the unconfirmed entries of a few games, and return whether all got a verdict."""
    seats = list(suspects(user).values_list("seat", flat=True).distinct()[:GAMES_A_REQUEST])
    for seat in Seat.objects.filter(pk__in=seats).select_related("game"):
        unreviewed = seat.book_entries.exclude(step__in=seat.reviews.values("step"))
        decisions = reviews.decisions(seat)
        reviews.review_each(seat, [decisions[entry.step] for entry in unreviewed])
        take_in(seat)
    return not BookEntry.objects.filter(seat__in=seats, why="").exists()


def take_in(seat: Seat) -> None:
    """Enter a game's reviewed mistakes in the book, and remove the entries that proved sound."""
    decisions = reviews.decisions(seat)
    for review in seat.reviews.exclude(step__in=seat.book_entries.exclude(why="").values("step")):
        decision = decisions[review.step]
        if review.is_mistake and isinstance(decision.made, Play):
            confirmed = {"why": decision.reason_for(review.advice).why, "user_id": seat.user_id}
            seat.book_entries.update_or_create(step=review.step, defaults=confirmed)
    seat.book_entries.filter(why="", step__in=seat.reviews.values("step")).delete()


def is_right(decision: reviews.Decision, review: Review, play: Play) -> bool:
    position, advice = decision.position, parse_play(review.advice, decision.state.wild)
    assert isinstance(position, PlayPosition)
    if play in (advice, decision.made):
        return play == advice
    return reviews.answer(judgements.is_as_good(position, play, advice))


def note_answer(entry: BookEntry, *, right: bool) -> None:
    """Mark a question as solved, or put it off. An answer given before it is due doesn't count."""
    now = timezone.now()
    if_due = BookEntry.objects.filter(pk=entry.pk, due_at__lte=now)
    if right:
        if_due.update(due_at=None)
    else:
        wait = WAITS[min(entry.misses, len(WAITS) - 1)]
        if_due.update(due_at=now + wait, misses=entry.misses + 1)
