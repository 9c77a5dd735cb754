"""Ends a game early, as a loss for whoever leaves it."""

from contextlib import suppress

from django.db import transaction

from accounts.models import User
from ddzsite.common.broadcast import announce_on_commit
from games.engine.moves import Leave
from games.models import Actor, Game

from .kinds import Leaving
from .moves import StaleError, submit
from .table import Table


class CostChangedError(Exception):
    """Leaving now costs another amount than the player was shown."""


class Forfeiting(Leaving):
    """Ends the game when its player leaves."""

    def leave(self, game: Game, user: User, cost: int) -> None:
        forfeit(game, user, Actor.PLAYER, cost)


@transaction.atomic
def forfeit(game: Game, user: User, actor: Actor = Actor.HOUSE, cost: int | None = None) -> None:
    """Have the user leave the game, unless it is over. A `cost` must be the present one."""
    while (table := Table.load(game.pk)).state.turn is not None:
        if (seat := table.seat_of(user.pk)) is None:
            return
        if cost not in (None, table.kind.leaving.cost(table.state, seat.index)):
            raise CostChangedError
        with suppress(StaleError):
            submit(table, seat.index, Leave(), actor)
    announce_on_commit(table.group)
