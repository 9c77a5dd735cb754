"""Carries out a page's commands. One that is refused changes nothing, and is told why."""

from typing import assert_never

from channels.db import database_sync_to_async
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from games import workers
from games.engine.errors import IllegalMoveError
from games.engine.position import PlayPosition
from games.engine.state import Phase
from games.engine.view import View
from games.models import Actor

from ..clock import hurry
from ..display import advice, wording
from ..display.parts import Part, facts
from ..leaving import CostChangedError
from ..moves import set_autopilot
from .admission import Visitor
from .commands import AskHints, Autopilot, Check, Hurry, MakeMove, Ping, Pong, Quit
from .live_table import LiveTable

Request = MakeMove | Check | Quit | Autopilot | Hurry | AskHints | Ping | Pong


def notice(text: str, **about: object) -> Part:
    return facts(kind="notice", text=text, **about)


async def answer(live: LiveTable, visitor: Visitor, command: Request) -> Part | None:
    table, seat = live.table, visitor.seat
    match command:
        case Ping():
            return facts(kind="pong")
        case Pong():
            return None
        case Quit(amount):
            return await _leave(live, visitor.user_id, amount)
        case Hurry(ply):
            await live.alter(hurry, live.game_id, ply)
            return None
    if seat is None:
        return notice(_("You are watching this deal"))
    match command:
        case MakeMove():
            return await _move(live, seat, command)
        case Check(cards):
            return advice.verdict(table.view(seat), table.ply, cards)
        case AskHints() | Autopilot() if not table.kind.screen.has_aids:
            return notice(_("This game has no hints and no autopilot"))
        case AskHints():
            if table.state.turn != seat or table.state.phase is not Phase.PLAYING:
                return notice(_("Hints come on your turn to play"))
            return await _hints(table.view(seat), table.ply)
        case Autopilot(on):
            await live.alter(set_autopilot, table.seats[seat], on=on)
            return None
        case _:
            assert_never(command)


async def _hints(view: View, ply: int) -> Part:
    position = view.position
    assert isinstance(position, PlayPosition)
    try:
        return advice.offered_hints(view, ply, await workers.hints_for(position))
    except workers.WorkerError:
        return notice(_("Hints are getting ready. Please try again in a moment."))


async def _move(live: LiveTable, seat: int, command: MakeMove) -> Part | None:
    if command.ply > live.table.ply:  # another process has seen further
        await live.reload()
    try:
        if await live.move(command.ply, seat, command.move, Actor.PLAYER):
            return None
    except IllegalMoveError as error:
        return notice(wording.refusal(error), ply=command.ply)
    return notice(_("The game had already moved on, so that was ignored"), ply=command.ply)


async def _leave(live: LiveTable, user_id: int, cost: int) -> Part:
    def leave() -> None:
        live.table.kind.leaving.leave(live.table.game, User.objects.get(pk=user_id), cost)

    try:
        await database_sync_to_async(leave)()
    except CostChangedError:
        await live.reload()
        return facts(kind="new_cost")
    return facts(kind="go", text=reverse("lobby"))
