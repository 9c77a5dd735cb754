"""A day's deals, the bots' answers in them, and `master`'s own result."""

from datetime import date
from functools import partial
from hashlib import sha256
from random import Random
from threading import Lock

from channels.db import database_sync_to_async

from games import workers
from games.bots.bot import FULL_EFFORT, UNPREDICTABLE, Level, as_move
from games.engine.dealing import Deal
from games.engine.moves import Lay
from games.engine.plays import Play
from games.engine.position import PlayPosition
from games.engine.scoring import settle
from games.engine.state import State
from games.engine.view import View
from games.workers.waiting import return_connection, wait_for

from .models import DailyAnswer, DailyDeal
from .picking import RULES, candidate, is_decided_by_skill

# Everyone comes at once when the day turns, and the work is needed only once.
_picking, _playing = Lock(), Lock()


def load_or_pick(day: date, number: int) -> DailyDeal:
    """Of two processes that pick at once, the first to store its deal wins. Raises WorkerError."""
    stored = DailyDeal.objects.filter(day=day, number=number)
    if not stored.exists():
        return_connection()
        with _picking:
            if not stored.exists():
                deal = wait_for(partial(_pick, number))
                picked = {"deck": " ".join(deal.deck), "landlord": deal.first}
                DailyDeal.objects.get_or_create(day=day, number=number, defaults=picked)
    return stored.get()


async def _pick(number: int) -> Deal:
    """A candidate at a time, so that tables take their turns in between."""
    while True:
        deal = candidate(number, UNPREDICTABLE)
        if await workers.run(partial(is_decided_by_skill, deal)):
            return deal


def seed_of(deal: Deal, ply: int) -> bytes:
    """Return the seed of a bot's move. It is as secret as the deck, and outlives the secret key."""
    return sha256(f"{' '.join(deal.deck)} {ply}".encode()).digest()


async def ask_master(day: date, number: int, view: View, seed: bytes) -> workers.Answer:
    """Return the play that `master` made when it first met this position of the deal.

    A seed alone won't repeat a search, as floats round differently from machine to machine.
    """
    position = view.position
    assert isinstance(position, PlayPosition)
    earlier_plays = ",".join(play.ranks for play in position.plays)
    if (ranks := await _stored_answer(day, number, earlier_plays)) is None:
        answer = await workers.choose(Level.MASTER, position, seed=seed, effort=FULL_EFFORT)
        if answer.is_fallback:
            return answer
        assert isinstance(answer.choice, Play)
        ranks = await _store_answer(day, number, earlier_plays, answer.choice.ranks)
    return workers.Answer(next(play for play in position.legal_plays() if play.ranks == ranks))


@database_sync_to_async
def _stored_answer(day: date, number: int, earlier_plays: str) -> str | None:
    answers = DailyAnswer.objects.filter(deal__day=day, deal__number=number)
    return answers.filter(earlier_plays=earlier_plays).values_list("play", flat=True).first()


@database_sync_to_async
def _store_answer(day: date, number: int, earlier_plays: str, ranks: str) -> str:
    """Store an answer and return it, or return the one that another process stored first."""
    answers = DailyDeal.objects.get(day=day, number=number).answers
    return answers.get_or_create(earlier_plays=earlier_plays, defaults={"play": ranks})[0].play


def have_master_play(daily: DailyDeal) -> None:
    """Fills in its result in the player's seat, unless that is known, or the workers fail."""
    if daily.master_change is not None:
        return
    return_connection()
    with _playing:
        daily.refresh_from_db()
        if daily.master_change is None and (end := wait_for(partial(_masters_game, daily))):
            settlement = settle(end)
            assert settlement
            daily.master_change = settlement.scores[0]
            daily.save(update_fields=["master_change"])


async def _masters_game(daily: DailyDeal) -> State | None:
    """It meets the same answers as any player."""
    state = State.start(daily.deal, RULES)
    while (seat := state.turn) is not None:
        if state.must_pass:
            state = state.apply(seat, Lay())
            continue
        view, seed = View.of(state, seat), seed_of(daily.deal, ply=1 + len(state.turns))
        if (answer := await ask_master(daily.day, daily.number, view, seed)).is_fallback:
            return None
        state = state.apply(seat, as_move(answer.choice, view, Random(seed)))
    return state
