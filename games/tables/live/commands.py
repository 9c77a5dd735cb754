"""Carries out the commands about a game. One that is refused changes nothing, and is told why."""

from functools import partial

from channels.db import database_sync_to_async
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from games import workers
from games.engine.cards import parse_cards, parse_ranks
from games.engine.errors import IllegalMoveError, MalformedError
from games.engine.fields import Fields
from games.engine.moves import Bid, Double, Lay, Move
from games.engine.plays import Play
from games.engine.position import PlayPosition
from games.engine.state import Phase
from games.engine.view import View
from games.models import Actor

from ..clock import hurry, is_slow
from ..display import advice, readings, wording
from ..display.parts import Part, facts
from ..leaving import CostChangedError
from ..moves import set_autopilot
from ..table import Table
from .admission import Visitor
from .live_table import LiveTable


def notice(text: str, **about: object) -> Part:
    """Return a reply that the page shows on its hint line."""
    return facts(kind="notice", text=text, **about)


async def carry_out(live: LiveTable, visitor: Visitor, command: Fields) -> Part | None:
    """Carry out the command that "do" names, and return the reply, if it has one."""
    table, seat = live.table, visitor.seat
    match command.one("do", str):
        case "leave":
            return await _leave(live, visitor.user_id, command.one("amount", int))
        case "hurry":
            if (ply := command.one("ply", int)) >= table.ply and is_slow(table):
                await live.alter(partial(hurry, live.game_id, ply))
            return None
        case _ if seat is None:
            return notice(_("You are watching this deal"))
        case "play":
            return await _play(live, seat, command)
        case "bid":
            return await _move(live, command.one("ply", int), seat, Bid(command.one("bid", int)))
        case "double":
            factor = command.one("factor", int)
            return await _move(live, command.one("ply", int), seat, Double(factor))
        case "check":
            cards = parse_cards(command.one("cards", str))
            is_off_script = bool(_objection(table, seat, Lay(cards)))
            return advice.verdict(table.view(seat), table.ply, cards, is_off_script=is_off_script)
        case "hints" if teacher := table.kind.teacher:
            play = table.state.turn == seat and teacher.expected(table.game, table.state)
            if isinstance(play, Play):
                return advice.offered_hints(table.view(seat), table.ply, [play])
            return notice(_("Hints come on your turn to play"))
        case "autopilot" if table.kind.screen.has_aids or not command.one("on", bool):
            # With no aids it may still be switched off, as the turn clock switches it on.
            await live.alter(partial(set_autopilot, table.seats[seat], on=command.one("on", bool)))
            return None
        case "hints" | "autopilot" if not table.kind.screen.has_aids:
            return notice(_("This game has no hints and no autopilot"))
        case "hints":
            return await _hints(table.view(seat), table.ply)
    raise MalformedError("no such command")


async def _play(live: LiveTable, seat: int, command: Fields) -> Part | None:
    """Play cards as their "reading", or as the only one that fits. Offer a choice of several."""
    cards, ply = parse_cards(command.one("cards", str)), command.one("ply", int)
    if "reading" in command:
        return await _move(live, ply, seat, Lay(cards, parse_ranks(command.one("reading", str))))
    if ply > live.table.ply:
        await live.reload()
    move, table = Lay(cards), live.table
    if cards and table.state.wild and (ply, seat) == (table.ply, table.state.turn):
        try:
            plays = readings.readings_of(view := table.view(seat), cards)
        except IllegalMoveError as error:
            return notice(wording.refusal(error), ply=ply)
        if plays[1:] and view.phase is Phase.PLAYING:
            hint = parse_ranks(command.one("hint", str)) if "hint" in command else ""
            return readings.chooser(view, cards, plays, ply, hint)
        move = Lay.of(cards, plays[0])
    return await _move(live, ply, seat, move)


async def _move(live: LiveTable, ply: int, seat: int, move: Move) -> Part | None:
    if ply > live.table.ply:  # another process has seen further
        await live.reload()
    if ply == live.table.ply and (objection := _objection(live.table, seat, move)):
        return facts(kind="objection", text=objection, ply=ply)
    try:
        if ply <= live.table.ply and await live.move(ply, seat, move, Actor.PLAYER):
            return None
    except IllegalMoveError as error:
        return notice(wording.refusal(error), ply=ply)
    return notice(_("The game had already moved on, so that was ignored"), ply=ply)


def _objection(table: Table, seat: int, move: Move) -> str:
    """Return what a lesson's teacher has against a move."""
    if table.kind.teacher and table.state.turn == seat:
        return table.kind.teacher.objection(table.game, table.state, move)
    return ""


async def _hints(view: View, ply: int) -> Part:
    if view.turn != view.seat or not isinstance(position := view.position, PlayPosition):
        return notice(_("Hints come on your turn to play"))
    try:
        return advice.offered_hints(view, ply, await workers.hints_for(position))
    except workers.WorkerError:
        return notice(_("Hints are getting ready. Please try again in a moment."))


async def _leave(live: LiveTable, user_id: int, cost: int) -> Part:
    def leave() -> None:
        live.table.kind.leaving.leave(live.table.game, User.objects.get(pk=user_id), cost)

    try:
        await database_sync_to_async(leave)()
    except CostChangedError:
        await live.reload()
        return facts(kind="new_cost")
    return facts(kind="go", text=reverse("lobby"))
