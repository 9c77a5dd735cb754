"""Checks and stores every move, whoever makes it, before anyone sees it."""

import logging
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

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
    if multiplayer := table.kind.multiplayer:
        multiplayer.lock(table.game)
    if not append(action):
        raise StaleError
    after = table.after(state, action.at)
    if state.turn is not None:
        return after if table.state.turn is not None else _reopen(table.game.pk, state)
    if state.phase is Phase.PASSED_OUT and table.shuffle:  # a repeated or picked deal has no other
        deal = replace(table.shuffle, redeals=table.redeals + 1).deal(table.game.rules)
        deal_action(table.game, after.ply, deal).save()
        return Table.load(table.game.pk)
    seats = _end(table.game.pk, state)
    return replace(after, game=seats[0].game, seats=seats)


def _reopen(game_id: int, state: State) -> Table:
    """Mark a game as under way again, after its last move has been taken back."""
    Game.objects.filter(pk=game_id).update(**summary(state))
    Seat.objects.filter(game=game_id).update(change=None)
    return Table.load(game_id)


def _end(game_id: int, state: State) -> tuple[Seat, ...]:
    """Settle a game, tell the features, and return its seats as they now stand."""
    Game.objects.filter(pk=game_id).update(**summary(state))
    settlement = settle(state)
    for index, change in enumerate(settlement.scores if settlement else [0] * len(state.hands)):
        Seat.objects.filter(game=game_id, index=index).update(change=change, is_staked=False)
    seats = seats_of(game_id)  # read anew: the game's kind changes when its guest signs in
    game = seats[0].game
    game_ended.send(GameKind(game.kind), game=game, seats=seats, state=state)
    logger.info("game %s is over: %s", game, settlement.scores if settlement else game.outcome)
    return seats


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
    Seat.objects.filter(pk=seat.pk).update(autopilot=on, timed_out=timed_out)
