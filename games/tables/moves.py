"""Checks and stores every move, whoever makes it, before anyone sees it."""

import logging
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from dataclasses import replace
from typing import TypeVar

from channels.db import database_sync_to_async
from django.db import transaction

from games.engine.moves import Move
from games.engine.scoring import settle
from games.engine.state import Phase, State
from games.events import game_ended
from games.models import Action, Actor, Game, GameKind, Outcome, Seat

from .batching import Batcher
from .log import append, append_each, deal_action, move_action
from .table import Table, seats_of

logger = logging.getLogger(__name__)
Row = TypeVar("Row", Game, Seat)
# Moves share a statement and a sync to disk, on a thread where no table's loading holds them up.
_group_commit = Batcher(
    database_sync_to_async(append_each, thread_sensitive=False, executor=ThreadPoolExecutor(1)),
    gather=0.02,
)


class StaleError(Exception):
    """Another move has already answered this ply."""


def submit(table: Table, seat: int, move: Move, actor: Actor, effort: int | None = None) -> Table:
    """Store a move, and return the table after it. Raise IllegalMoveError or StaleError if not."""
    action = move_action(table.game, table.ply, seat, move, actor, effort)
    return _store(table, action, table.state.apply(seat, move))


async def submit_batched(
    table: Table, seat: int, move: Move, actor: Actor, effort: int | None = None
) -> Table:
    """Submit a move from the event loop. One that ends no deal shares other tables' commit."""
    state = table.state.apply(seat, move)
    action = move_action(table.game, table.ply, seat, move, actor, effort)
    if state.turn is None:
        return await database_sync_to_async(_store)(table, action, state)
    if not await _group_commit.ask(action):
        raise StaleError
    return table.after(state, action.at)


@transaction.atomic
def _store(table: Table, action: Action, state: State) -> Table:
    if table.kind.lock:
        table.kind.lock(table.game)
    if not append(action):
        raise StaleError
    after = table.after(state, action.at)
    if state.turn is not None:
        return after if table.state.turn is not None else _reopen(table.game.pk, state)
    if state.phase is Phase.PASSED_OUT and table.shuffle:  # a repeated or picked deal has no other
        deal = replace(table.shuffle, redeals=table.redeals + 1).deal(table.game.rules)
        append(dealing := deal_action(table.game, after.ply, deal))
        dealt = after.after(State.start(deal, table.game.rules), dealing.at)
        return replace(dealt, redeals=table.redeals + 1)
    seats = _end(table, state)
    return replace(after, game=seats[0].game, seats=seats)


def _reopen(game_id: int, state: State) -> Table:
    """Mark a game as under way again, after its last move has been taken back."""
    Game.objects.filter(pk=game_id).update(**summary(state))
    Seat.objects.filter(game=game_id).update(change=None)
    return Table.load(game_id)


def _end(table: Table, state: State) -> tuple[Seat, ...]:
    """Settle a game, tell the features, and return its seats as they now stand."""
    settlement, fields = settle(state), summary(state)
    changes = settlement.scores if settlement else (0,) * len(table.seats)
    row = Game.objects.filter(pk=table.game.pk)
    # While it lasts, a scored game's rows change only with its kind, when its guest signs in.
    is_current = table.kind.is_scored and row.filter(kind=table.game.kind).update(**fields)
    if not is_current:
        row.update(**fields)
    seat_rows = Seat.objects.filter(game=table.game.pk)
    for change in set(changes):
        alike = [index for index, one in enumerate(changes) if one == change]
        seat_rows.filter(index__in=alike).update(change=change, is_staked=False)
    if is_current:
        game = _changed(table.game, **fields)
        seats = tuple(
            _changed(seat, game=game, change=changes[seat.index], is_staked=False)
            for seat in table.seats
        )
    else:
        seats = seats_of(table.game.pk)
        game = seats[0].game
    game_ended.send(GameKind(game.kind), game=game, seats=seats, state=state)
    logger.info("game %s is over: %s", game, changes if settlement else game.outcome)
    return seats


def _changed(row: Row, **fields: object) -> Row:
    """Return a copy of a row in memory, with these fields set."""
    row = copy(row)
    for name, value in fields.items():
        setattr(row, name, value)
    return row


def summary(state: State) -> dict[str, object]:
    """Return the fields of a game's row that repeat what its log says."""
    if settlement := settle(state):
        outcome = Outcome.LANDLORD if settlement.landlord_won else Outcome.PEASANTS
    else:
        endings = {Phase.ABANDONED: Outcome.ABANDONED, Phase.PASSED_OUT: Outcome.PASSED_OUT}
        outcome = endings.get(state.phase, Outcome.UNDER_WAY)
    return {
        "outcome": outcome,
        "landlord": settlement and settlement.landlord,
        "multiplier": settlement and settlement.multiplier,
        "forfeit": state.forfeit,
    }


def set_autopilot(seat: Seat, *, on: bool, timed_out: bool = False) -> None:
    row = Seat.objects.filter(game=seat.game_id, index=seat.index)
    row.update(autopilot=on, timed_out=timed_out)
