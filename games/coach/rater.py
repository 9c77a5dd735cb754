"""Rates finished games, with a thread and a worker that no table waits for.

The queue is in the database, so a restart loses no game.
"""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from channels.db import database_sync_to_async
from django.db import transaction
from django.utils import timezone

from ddzsite.common.failures import log_failure
from games.bots.judging.rewinding import only_passed
from games.bots.judging.scale import game_points, scale
from games.engine.state import State
from games.models import Actor, Seat, Verb
from games.tables.log import last_deal
from games.tables.pushing import push_fragment
from games.workers import judgements

from .models import BookEntry, RatedGame, Remark
from .ratings import rating_before
from .wording.commentary import form_in_words

SECONDS_A_BATCH = 0.5  # the least, so that a busy server's games are rated together
SECONDS_UNWOKEN = 10  # after which it looks for the games of a process that has died
SECONDS_AFTER_A_FAILURE = 3
_alarms: dict[asyncio.AbstractEventLoop, asyncio.Event] = {}  # empty where no rater runs
_aside = partial(database_sync_to_async, thread_sensitive=False, executor=ThreadPoolExecutor(1))
GAMES_A_CLAIM = 8
CLAIM = timedelta(seconds=20)  # if its process dies, the games are then due again
AFTER_A_FAILURE = timedelta(minutes=10)
SUSPECT_POINTS = -6  # a play that loses more is shown to the coach, for the book
FEW_GAMES = 2  # with no more in a batch, there is time to review a game before praising it


async def keep_rating() -> None:
    """Rate games as they end, for as long as the server runs."""
    has_work = _alarms[asyncio.get_running_loop()] = asyncio.Event()
    while True:
        started = time.monotonic()
        has_work.clear()
        try:
            is_behind = await _rate_some() == GAMES_A_CLAIM
        except Exception as error:
            log_failure("the rater", error)
            await asyncio.sleep(SECONDS_AFTER_A_FAILURE)
            continue
        if is_behind:  # it rests for as long as it worked, which is longer when the cores are busy
            await asyncio.sleep(min(time.monotonic() - started, SECONDS_AFTER_A_FAILURE))
        else:
            await asyncio.sleep(SECONDS_A_BATCH)
            with suppress(TimeoutError):
                await asyncio.wait_for(has_work.wait(), SECONDS_UNWOKEN)


def wake() -> None:
    """Tell this process's rater, from any thread, that a game has been queued."""
    for loop, has_work in _alarms.items():
        if not loop.is_closed():
            loop.call_soon_threadsafe(has_work.set)


async def _rate_some() -> int:
    """Rate a batch of games and return how many. Each is its own job, so reviews get in between."""
    results, batch = [], await _aside(claim)()
    for rated in batch:
        try:
            claimed, mistakes = load(rated), None
            game = claimed.end, claimed.seat.index
            by_turn = await asyncio.wrap_future(judgements.points_by_turn(*game))
            if len(batch) <= FEW_GAMES and min(by_turn.values(), default=0) >= SUSPECT_POINTS:
                mistakes = await asyncio.wrap_future(judgements.mistaken_turns(*game))
            results.append((claimed, Findings(by_turn, mistakes)))
        except Exception as error:
            if await _aside(put_off)(rated):
                log_failure(f"rating game {rated.game}", error)
    if results:
        await _aside(store)(results)
    return len(results)


class Claimed(NamedTuple):
    rated: RatedGame
    seat: Seat
    end: State
    own_turns: dict[int, int]  # those of the card play that the player made, and their steps


class Findings(NamedTuple):
    points: dict[int, float]  # by turn
    mistakes: list[int] | None  # the turns that a review flags, if the game has had one


def claim() -> list[RatedGame]:
    """Claim a batch of unrated games for this process, the latest first, as players may wait."""
    now = timezone.now()
    due = RatedGame.objects.filter(due_at__isnull=False, due_at__lte=now)
    if not (games := list(due.order_by("-pk").values_list("pk", flat=True)[:GAMES_A_CLAIM])):
        return []
    due.filter(pk__in=games).update(due_at=now + CLAIM)
    claimed = RatedGame.objects.filter(pk__in=games, due_at=now + CLAIM).select_related("game")
    return list(claimed.prefetch_related("game__seats", "game__actions"))


def load(rated: RatedGame) -> Claimed:
    """Replay a claimed game from the rows that came with it, and find the player's own turns."""
    steps, (seat,) = last_deal(rated.game), (one for one in rated.game.seats.all() if one.is_person)
    own_turns = {
        len(before.turns): step
        for step, ((_, before), (action, _)) in enumerate(pairwise(steps))
        if (action.seat, action.verb, action.actor) == (seat.index, Verb.LAY, Actor.PLAYER)
    }
    return Claimed(rated, seat, steps[-1][1], own_turns)


@transaction.atomic
def store(results: list[tuple[Claimed, Findings]]) -> None:
    """Store each game's rating from its points by turn, and enter its costly plays in the book."""
    stored = {}
    for (rated, seat, end, own_turns), (by_turn, mistakes) in results:
        own = {own_turns[turn]: points for turn, points in by_turn.items() if turn in own_turns}
        share, points = len(own) / max(len(by_turn), 1), game_points(own.values())
        if end.forfeit is not None:
            played = sum(len(turn.cards) for turn in end.turns if turn.seat == seat.index)
            share *= played / (played + len(end.hands[seat.index]))
        form = scale().form(points, as_landlord=rated.as_landlord, share=share)
        suspects = [step for step in own if own[step] < SUSPECT_POINTS]
        suspects += [own_turns[turn] for turn in mistakes or () if turn in own_turns]
        remark = _remark(end, seat.index, share, has_suspects=bool(suspects))
        remark = remark or ("" if mistakes is None else _praise(form))
        if _update(rated, due_at=None, points=points, share=share, form=form, remark=remark):
            stored[rated.pk] = seat, suspects
    entries = []
    # They are read again, as a guest may have signed in meanwhile.
    for rated in RatedGame.objects.filter(pk__in=stored):
        seat, suspects = stored[rated.pk]
        entries += [BookEntry(user_id=rated.user_id, seat=seat, step=step) for step in suspects]
        line = partial(form_in_words, rated, rating_before(rated))
        push_fragment(rated.pk, "how-played", line)
    BookEntry.objects.bulk_create(entries, ignore_conflicts=True)


def _remark(end: State, seat: int, share: float, *, has_suspects: bool) -> str:
    """Return what to say of a game that can't be praised, or "" if it may be."""
    if end.forfeit is not None:
        return Remark.LEFT
    if share < 1:
        return Remark.AUTOPILOT if share else Remark.NO_CHOICE
    if only_passed(end, seat):
        return Remark.PASSIVE
    return Remark.DOUBTFUL if has_suspects else ""


def _praise(form: float) -> str:
    """Return what to say of a game in which a review has found no mistake."""
    regular = scale().regular  # each bot's level reaches halfway to the next
    if form >= (regular + 1) / 2:
        return Remark.VERY_GOOD
    return Remark.SOUND if form >= regular / 2 else Remark.MIDDLING


def put_off(rated: RatedGame) -> bool:
    return _update(rated, due_at=timezone.now() + AFTER_A_FAILURE)


def _update(rated: RatedGame, **fields: float | str | datetime | None) -> bool:
    """Update a claimed game, and return False if the claim has lapsed or its user is gone."""
    return bool(RatedGame.objects.filter(pk=rated.pk, due_at=rated.due_at).update(**fields))
