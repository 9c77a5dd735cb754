"""Collects all that one seat, or a spectator, may know of a table.

A live table is drawn from this alone. It holds no model and no state, so no hidden card and no
seed can reach a template.
"""

from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from games import workers
from games.engine.view import View
from games.models import Actor, Player, Seat

from .. import clock
from ..kinds import NextStep
from ..occupants import Occupant
from ..schedule import next_move
from ..table import Table
from .parts import Part, facts

SETTINGS = ("sound", "counter", "smart_pick", "auto_pass", "pace")


class Waiting(NamedTuple):
    """Describes the turn clock of a person on whom the others wait."""

    deadline: datetime | None
    is_slow: bool
    may_be_hurried: bool


class Setup(NamedTuple):
    """Holds what the game's rows say. No move changes it, but the one that ends the game."""

    slug: str
    title: str
    occupants: list[Occupant]
    has_aids: bool
    is_scored: bool
    score: int | None
    settings: dict[str, object]
    autopilot: bool
    timed_out: bool
    next_step: NextStep | None


class Snapshot(NamedTuple):
    setup: Setup
    view: View
    follows: int | None  # the seat whose hand is in a spectator's view
    ply: int
    redeals: int
    waiting: Waiting | None
    are_bots_loading: bool
    cost_of_leaving: int
    leaving_warning: str
    instruction: str  # a lesson's


def setup_of(table: Table, seat: int | None) -> Setup:
    kind, own = table.kind, Seat() if seat is None else table.seats[seat]
    player, is_over = Player.of(own.user), table.state.turn is None
    return Setup(
        slug=table.game.slug,
        title=kind.screen.title(table.game),
        occupants=table.occupants,
        has_aids=kind.screen.has_aids,
        is_scored=kind.is_scored,
        score=player.score if kind.is_scored else None,
        settings={} if seat is None else {name: getattr(player, name) for name in SETTINGS},
        autopilot=own.autopilot and not is_over,
        timed_out=own.timed_out,
        next_step=kind.screen.next_step(table.game) if is_over else None,
    )


def snapshot(
    table: Table, seat: int | None, follows: int | None = None, setup: Setup | None = None
) -> Snapshot:
    """Return what a seat may know now. Pass its `setup` if that is known, to save the work."""
    kind = table.kind
    return Snapshot(
        setup=setup or setup_of(table, seat),
        view=_view(table, seat, follows),
        follows=follows,
        ply=table.ply,
        redeals=table.redeals,
        waiting=_waiting(table),
        are_bots_loading=_awaits_loading_bots(table),
        cost_of_leaving=0 if seat is None else kind.leaving.cost(table.state, seat),
        leaving_warning=kind.leaving.warning(table.state, table.seats, seat),
        instruction=kind.teacher.instruction(table.game, table.state) if kind.teacher else "",
    )


def game_part(table: Table, seat: int | None) -> Part:
    """Return the facts by which a page knows its game, and notices that it has a new one."""
    return facts(
        game=table.game.slug,
        title=table.kind.screen.title(table.game),
        seat="" if seat is None else seat,
        has_wilds=table.game.wild,
        people=sum(one.was_dealt_to_a_person for one in table.seats),
    )


def _view(table: Table, seat: int | None, follows: int | None) -> View:
    """Return a seat's view. No hands are turned over that other tables may still be playing."""
    view = table.view(seat)
    if follows is not None:
        view = replace(view, hand=table.view(follows).hand)
    is_duplicated = table.kind.multiplayer and table.game.shared_deal_id
    return replace(view, final_hands=()) if is_duplicated and view.final_hands else view


def _awaits_loading_bots(table: Table) -> bool:
    """Return whether the next move is a bot's or autopilot's, and no worker is ready to make it."""
    due = next_move(table) if workers.are_loading() else None
    return due is not None and due.actor is not Actor.AUTO_PASS


def _waiting(table: Table) -> Waiting | None:
    if clock.awaited_seat(table) is None:
        return None
    return Waiting(clock.deadline(table), clock.is_slow(table), clock.may_be_hurried(table))
