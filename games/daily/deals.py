"""A day's deals, the bots' answers in them, and `master`'s own result."""

from datetime import date
from functools import partial
from random import Random
from threading import Lock

from django.utils.crypto import salted_hmac

from games import workers
from games.bots.bot import FULL_EFFORT, UNPREDICTABLE, Level, as_move
from games.engine.dealing import Deal
from games.engine.moves import Lay
from games.engine.scoring import settle
from games.engine.state import State
from games.engine.view import View
from games.models import DailyDeal
from games.workers.waiting import return_connection, wait_for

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


def seed_of(subject: str, ply: int) -> bytes:
    """It depends on the deal, and not on who plays it."""
    return salted_hmac("daily move", f"{subject} {ply}", algorithm="sha256").digest()


async def ask_master(view: View, seed: bytes) -> workers.Answer:
    """With its whole search, whatever the load."""
    return await workers.choose(Level.MASTER, view.position, seed=seed, effort=FULL_EFFORT)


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
        view, seed = View.of(state, seat), seed_of(str(daily), ply=1 + len(state.turns))
        if (answer := await ask_master(view, seed)).is_fallback:
            return None
        state = state.apply(seat, as_move(answer.choice, view, Random(seed)))
    return state
