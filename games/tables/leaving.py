"""Ends a game early, as a loss for whoever leaves it."""

import logging
from contextlib import suppress

from django.db import transaction

from accounts.models import User
from ddzsite.common.broadcast import announce_on_commit
from games.engine.moves import Leave
from games.models import Actor, Game, Outcome

from .kinds import Leaving
from .log import DamagedLogError
from .moves import StaleError, submit
from .table import Table

logger = logging.getLogger(__name__)


class CostChangedError(Exception):
    """Leaving now costs another amount than the player was shown."""


class Forfeiting(Leaving):
    """Ends the game when its player leaves."""

    def leave(self, game: Game, user: User, cost: int) -> None:
        forfeit(game, user, Actor.PLAYER, cost)


@transaction.atomic
def forfeit(game: Game, user: User, actor: Actor = Actor.HOUSE, cost: int | None = None) -> None:
    """Have the user leave the game, unless it is over. A `cost` must be the present one."""
    while (table := load_or_void(game)) and table.state.turn is not None:
        if (seat := table.seat_of(user.pk)) is None:
            return
        if cost not in (None, table.kind.leaving.cost(table.state, seat.index)):
            raise CostChangedError
        with suppress(StaleError):
            submit(table, seat.index, Leave(), actor)
    announce_on_commit(Table.group_of(game.pk))


def load_or_void(game: Game) -> Table | None:
    """Return a game's table. If its log is damaged, end it with no result, so that all can go."""
    try:
        return Table.load(game.pk)
    except DamagedLogError as error:
        logger.error("game %s is void, as its log is damaged: %s", game, error.fault)
        if Game.objects.filter(pk=game.pk, outcome=Outcome.UNDER_WAY).update(
            outcome=Outcome.ABANDONED
        ):
            game.seats.update(change=0, is_staked=False)
        return None
