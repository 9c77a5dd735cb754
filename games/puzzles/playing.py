"""Starts a puzzle's game, takes moves back, and finds where the player went wrong."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from ddzsite.common.broadcast import announce_on_commit
from games.engine.endgame import Endgame, OpenPosition
from games.engine.moves import TakeBack
from games.engine.plays import Play
from games.engine.state import State
from games.models import Actor, BiddingMode, Game, GameKind, Pace, Player, Seat, Tier
from games.tables.leaving import forfeit
from games.tables.moves import StaleError, submit
from games.tables.starting import start
from games.tables.table import Table
from games.workers import endgames
from games.workers.waiting import wait_for

from . import collection, notation
from .ideas import Idea, Step, find_idea, steps_from

SOLVER = "solver"  # a seat's `bot`
WHOLE_LINE = 200  # turns
LONGEST_LOG = 1000  # actions. Taking back adds to the log, and every load replays it.
KEPT_FOR = timedelta(days=30)


class PlayerTurn(NamedTuple):
    """Holds a turn at which the player had a choice."""

    turns_before: int
    position: OpenPosition
    play: Play


@transaction.atomic
def sit_down(user: User, endgame: Endgame) -> Game:
    """Return the user's game under way from this position, starting one if there is none."""
    Player.locked(user.pk)
    chosen = {"kind": GameKind.PUZZLE, "endgame": notation.write(endgame.position)}
    if game := Game.objects.under_way_for(user).filter(**chosen).first():
        return game
    game = Game(**chosen, tier=Tier.MASTER, mode=BiddingMode.POINTS, base=1, pace=Pace.INSTANT)
    others = [Seat(index=index, bot=SOLVER) for index in range(1, len(endgame.hands))]
    return start(game, [Seat(index=0, user=user), *others], endgame)


def start_afresh(table: Table, user: User) -> Game:
    forfeit(table.game, user)
    assert isinstance(table.state.deal, Endgame)
    return sit_down(user, table.state.deal)


def remove_old_games(**event: object) -> None:
    """Delete the puzzle games that have lain idle for a month. Progress is stored elsewhere."""
    long_ago = timezone.now() - KEPT_FOR
    old = Game.objects.filter(kind=GameKind.PUZZLE, started_at__lt=long_ago)
    old.exclude(actions__at__gt=long_ago).delete()


def positions(state: State) -> list[OpenPosition]:
    """Return an endgame's position before each turn, and after the last."""
    assert isinstance(state.deal, Endgame)
    found = [state.deal.position]
    for turn in state.turns:
        found.append(found[-1].after(turn.play))
    return found


def decisions(state: State) -> Iterator[PlayerTurn]:
    for before, (position, turn) in enumerate(zip(positions(state), state.turns, strict=False)):
        if turn.seat == 0 and len(position.legal_plays()) > 1:
            yield PlayerTurn(before, position, turn.play)


def analyse(position: OpenPosition, turns: int = 0, asker: str | None = None) -> endgames.Analysis:
    """Return the winning plays and `turns` of best play. Raise TooHardError or WorkerError."""
    return wait_for(partial(endgames.analyse, position, turns, asker=asker))


def find_slip(state: State) -> PlayerTurn | None:
    """Return the turn at which the player let a win go, if any. There can be only one."""
    for decision in reversed(list(decisions(state))):  # the latest are the quickest to solve
        if wins := analyse(decision.position).wins:
            return None if decision.play in wins else decision
    return None


def refutation(slip: PlayerTurn) -> list[Step]:
    """Return the line from a losing play to the end, with the most stubborn defence."""
    rest = analyse(slip.position.after(slip.play), WHOLE_LINE).line
    return steps_from(slip.position, [slip.play, *rest])


def idea_of(table: Table) -> Idea | None:
    """Return the idea by which the player has won this game."""
    state, puzzle = table.state, collection.by_hands().get(table.game.endgame)
    line = [Step(one, turn.play) for one, turn in zip(positions(state), state.turns, strict=False)]
    themes = puzzle.chapter.themes if puzzle else ()
    return find_idea(line, lambda position: analyse(position).wins, themes)


def take_back(table: Table, ply: int, kept: int | None) -> None:
    """Take moves back until `kept` turns stand, or else to the player's last decision.

    `ply` is where the player saw the game. The others may have played since, but if the player has,
    the request is a repeat or from a stale tab, and does nothing.
    """
    while not table.game.actions.filter(ply__gte=ply, actor=Actor.PLAYER).exists():
        last = max((decision.turns_before for decision in decisions(table.state)), default=0)
        if (turns := last if kept is None else kept) >= len(table.state.turns):
            break
        with suppress(StaleError):
            submit(table, 0, TakeBack(turns), Actor.PLAYER)
            break
        table = Table.load(table.game.pk)
    announce_on_commit(table.group)
