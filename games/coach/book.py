"""Keeps the book of mistakes, which asks a player's mistakes again until they are got right.

Rating a game enters the plays that look costly. The coach confirms or strikes out each of them when
the player opens the book or the game, so no time goes on books that nobody reads.
"""

from collections import defaultdict
from datetime import timedelta
from statistics import mean
from typing import NamedTuple

from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from accounts.models import User
from games.engine.judging import parse_play
from games.engine.plays import Play
from games.engine.position import PlayPosition
from games.models import Game, Seat
from games.workers import judgements

from . import reviews
from .kinds import KIND_OF, MISTAKE_KINDS, MistakeKind
from .models import BookEntry, Review

ENOUGH_DUE = 30  # older suspects wait until there are fewer questions than this
GAMES_A_REQUEST = 3
WAITS = (timedelta(minutes=10), timedelta(hours=1), timedelta(days=1))  # after each miss
LATELY = 200  # entries
AS_GOOD = 0.3  # in expected score, for a bid or a factor


class Costliest(NamedTuple):
    name: str
    kind: MistakeKind
    times: int
    before: int  # the mean chances with the advice and with the play made, in per cent
    after: int


def entries(user: User | None, kind: str = "") -> QuerySet[BookEntry]:
    """Return the confirmed entries, of one kind if it is named."""
    confirmed = _entered(user).filter(why__gt="")  # unlike `exclude`, this can use the index
    return confirmed.filter(why__in=MISTAKE_KINDS[kind].reasons) if kind else confirmed


def due(user: User | None, kind: str = "") -> QuerySet[BookEntry]:
    return entries(user, kind).filter(due_at__lte=timezone.now()).order_by("-seat_id", "step")


def costliest(user: User | None) -> Costliest | None:
    """Return the kind of mistake in play that has lately cost the most winning chance in all."""
    review = Review.objects.filter(seat=OuterRef("seat"), step=OuterRef("step"))
    unnamed = MISTAKE_KINDS["stakes"].reasons + MISTAKE_KINDS["finer"].reasons
    latest = entries(user).exclude(why__in=unnamed).order_by("-pk")
    chances = (Subquery(review.values(field)) for field in ("advised_chance", "chance"))
    by_kind = defaultdict(list)
    for why, before, after in latest.values_list("why", *chances)[:LATELY]:
        if before is not None and before > after:
            by_kind[KIND_OF[why]].append((before, after))
    if not by_kind:
        return None
    name = max(by_kind, key=lambda name: sum(before - after for before, after in by_kind[name]))
    before, after = (round(100 * mean(column)) for column in zip(*by_kind[name], strict=True))
    return Costliest(name, MISTAKE_KINDS[name], len(by_kind[name]), before, after)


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
        if not review.is_mistake:
            continue
        if earlier := _same_question(seat, decision):
            BookEntry.objects.filter(pk=earlier.pk, due_at=None).update(due_at=timezone.now())
        else:
            confirmed = {"why": decision.reason_in(review).why, "user_id": seat.user_id}
            seat.book_entries.update_or_create(step=review.step, defaults=confirmed)
    seat.book_entries.filter(why="", step__in=seat.reviews.values("step")).delete()


def _same_question(seat: Seat, decision: reviews.Decision) -> BookEntry | None:
    """Return the entry for this very position from another game of the deal, as in practice."""
    origin = seat.game.origin_id or seat.game_id
    games = Game.objects.filter(Q(pk=origin) | Q(origin=origin))
    others = entries(seat.user).filter(seat__game__in=games, step=decision.step).exclude(seat=seat)
    for entry in others.select_related("seat__game"):
        if reviews.decisions(entry.seat)[entry.step].position == decision.position:
            return entry
    return None


def is_right_stake(decision: reviews.Decision, review: Review, choice: str) -> bool:
    """Return whether a bid or a factor is the advice, or expects nearly as much."""
    if choice in (review.advice, decision.choice):
        return choice == review.advice
    scores = dict(review.options)
    return choice in scores and round(scores[review.advice] - scores[choice], 1) <= AS_GOOD


def is_right_play(decision: reviews.Decision, review: Review, play: Play) -> bool:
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
