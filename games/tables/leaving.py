"""What the games of one person against bots have in common: how they are left."""

from contextlib import suppress

from django.db import transaction

from accounts.models import User
from ddzsite.common.news import announce_on_commit
from games.engine.moves import Leave
from games.models import Actor

from .kinds import Terms
from .moves import StaleError, submit
from .table import Table


class CostChangedError(Exception):
    """Leaving now costs another amount than the player was shown."""


class SoloTerms(Terms):
    """Leaving ends it."""

    @transaction.atomic
    def leave(self, user: User, actor: Actor = Actor.PLAYER, cost: int | None = None) -> None:
        while (table := Table.load(self.game.pk)).state.turn is not None:
            if (seat := table.seat_of(user.pk)) is None:
                return
            if cost not in (None, table.terms.cost_of_leaving(table.state, seat.index)):
                raise CostChangedError
            with suppress(StaleError):
                submit(table, seat.index, Leave(), actor)
        announce_on_commit(table.group)


class ResumableTerms(SoloTerms):
    """Its player may walk away and come back. Only the site ends it early."""

    def leave(self, user: User, actor: Actor = Actor.PLAYER, cost: int | None = None) -> None:
        if actor is not Actor.PLAYER:
            super().leave(user, actor)
