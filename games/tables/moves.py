"""Every move, whoever makes it, is checked and stored here before anyone sees it."""

import logging
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from channels.db import database_sync_to_async
from django.db import transaction

from ddzsite.common.news import announce_on_commit
from games.batching import Batcher
from games.bots.bot import Level
from games.bots.levels import bot_version
from games.engine.moves import Leave, Move
from games.engine.scoring import settle
from games.engine.state import Phase, State
from games.models import Action, Actor, Game, Outcome, Seat
from games.scores import ledger

from .log import append, append_each, deal_action, move_action
from .table import Table

logger = logging.getLogger(__name__)
# Moves share a statement and a sync to disk, on a thread where no table's loading holds them up.
_group_commit = Batcher(
    database_sync_to_async(append_each, thread_sensitive=False, executor=ThreadPoolExecutor(1)),
    gather=0.01,
    one_at_a_time=True,
)


class StaleError(Exception):
    """Another move has already answered this ply."""


def submit(table: Table, seat: int, move: Move, actor: Actor, effort: int | None = None) -> Table:
    """The table after a move. Raises IllegalMoveError or StaleError, and then changes nothing."""
    action = move_action(table.game, table.ply, seat, move, actor, effort)
    return _store(table, action, table.state.apply(seat, move))


async def submit_batched(
    table: Table, seat: int, move: Move, actor: Actor, effort: int | None = None
) -> Table:
    """`submit` for sockets. A move that ends no deal is one row, stored with other tables' rows."""
    state = table.state.apply(seat, move)
    action = move_action(table.game, table.ply, seat, move, actor, effort)
    if state.turn is None:
        return await database_sync_to_async(_store)(table, action, state)
    if not await _group_commit.ask(action):
        raise StaleError
    return table.after(action, state)


def _store(table: Table, action: Action, state: State) -> Table:
    with transaction.atomic():
        if not append(action):
            raise StaleError
        if state.turn is not None:
            return table.after(action, state)
        if state.phase is Phase.PASSED_OUT:
            _deal_again(table)
        else:
            _end(table, state)
    if state.phase is Phase.PASSED_OUT:
        return Table.load(table.game.pk)
    return table.after(action, state).settled()


def _deal_again(table: Table) -> None:
    # Practice has no seeds: it is there to play this very deal.
    deal = table.state.deal
    if shuffle := table.shuffle:
        deal = replace(shuffle, redeals=table.redeals + 1).deal(table.game.rules)
    deal_action(table.game, table.ply + 1, deal).save()


def _end(table: Table, state: State) -> None:
    game, settlement = table.game, settle(state)
    Game.objects.filter(pk=game.pk).update(**summary(state))
    for seat in table.seats:
        change = settlement.scores[seat.index] if settlement else 0
        Seat.objects.filter(pk=seat.pk).update(change=change, is_staked=False)
        if settlement and seat.is_staked and seat.user_id:
            ledger.enter(seat.user_id, game, seat.index, state, settlement)
    logger.info("game %s is over: %s", game, settlement.scores if settlement else "abandoned")


def summary(state: State) -> dict[str, object]:
    """The fields of a game's row that repeat what its log says."""
    if settlement := settle(state):
        outcome = Outcome.LANDLORD if settlement.landlord_won else Outcome.PEASANTS
        return {"outcome": outcome, "landlord": state.landlord, "multiplier": settlement.multiplier}
    outcome = Outcome.ABANDONED if state.phase is Phase.ABANDONED else Outcome.UNDER_WAY
    return {"outcome": outcome, "landlord": None, "multiplier": None}


@transaction.atomic
def withdraw(seat: Seat, actor: Actor = Actor.PLAYER) -> None:
    """Takes a person out of a game, whatever it costs. If others remain, a bot takes over."""
    while (table := Table.load(seat.game_id)).state.turn is not None:
        announce_on_commit(table.group)
        if any(other.is_person and other.pk != seat.pk for other in table.seats):
            bot = bot_version(Level(table.game.tier))
            Seat.objects.filter(pk=seat.pk).update(bot=bot, autopilot=False)
            return
        try:
            submit(table, seat.index, Leave(), actor)
        except StaleError:
            continue


def set_autopilot(seat: Seat, *, on: bool, timed_out: bool = False) -> None:
    Seat.objects.filter(pk=seat.pk).update(autopilot=on, timed_out=timed_out)
