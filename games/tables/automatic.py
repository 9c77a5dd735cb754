"""Decides the moves of bots and of autopilot."""

import asyncio
import logging
from random import Random
from typing import NamedTuple

from games.bots.bot import FULL_EFFORT, as_move
from games.engine.doubling import NO_DOUBLE
from games.engine.moves import Double, Lay, Move
from games.engine.state import Phase
from games.models import Actor

from .schedule import DueMove
from .table import Table

logger = logging.getLogger(__name__)
SECONDS_BEFORE_ASKING_AGAIN = 2


class AutomaticMove(NamedTuple):
    move: Move
    actor: Actor
    effort: int | None = None  # where overload cut the search


async def decide(table: Table, due: DueMove) -> AutomaticMove:
    """Return the move that is due, asking a bot only where there is a choice."""
    if table.state.must_pass:
        return AutomaticMove(Lay(), due.actor)
    if table.state.phase is Phase.DOUBLING and due.actor is Actor.AUTOPILOT:
        return AutomaticMove(Double(NO_DOUBLE), due.actor)  # only the player may raise their stake
    bots, view = table.kind.bots, table.view(due.seat)
    seed = bots.seed(table.game, table.state, table.ply)
    while (answer := await bots.choose(table.game, view, due.level, seed)).is_fallback:
        if bots.allows_fallback:
            break
        logger.error("game %s: waiting for the bot in seat %s", table.game, due.seat)
        await asyncio.sleep(SECONDS_BEFORE_ASKING_AGAIN)
    move = as_move(answer.choice, view, Random(seed))
    if answer.is_fallback:
        logger.error("game %s: `novice` moved for the bot in seat %s", table.game, due.seat)
        return AutomaticMove(move, Actor.FALLBACK)
    if answer.effort == FULL_EFFORT or not isinstance(move, Lay):
        return AutomaticMove(move, due.actor)
    logger.info(
        "game %s: under load, ply %s had %s%% of its search", table.game, table.ply, answer.effort
    )
    return AutomaticMove(move, due.actor, answer.effort)
