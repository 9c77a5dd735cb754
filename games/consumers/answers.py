"""Carries out a player's commands. One that is refused changes nothing, and is told why."""

import asyncio

from channels.db import database_sync_to_async
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.sockets import announce
from games.bots.hints import hints
from games.display import wording
from games.display.live import quote
from games.display.parts import Part, facts
from games.engine.cards import Cards, pick, ranks_of
from games.engine.errors import IllegalMoveError, Reason
from games.engine.judging import classify, judge
from games.engine.moves import Leave
from games.engine.position import PlayPosition
from games.engine.state import Phase
from games.models import Actor
from games.rooms.membership import leave_room
from games.tables.moves import set_autopilot

from .commands import AskHints, AskMoves, Autopilot, Check, Command, MakeMove, Quit, Say
from .sitting import Sitting


def notice(text: str) -> Part:
    return facts(kind="notice", text=text)


async def answer(sitting: Sitting, command: Command) -> Part | None:
    match command:
        case MakeMove():
            return await _move(sitting, command)
        case Check(cards):
            return _verdict(sitting, cards)
        case AskHints():
            return await _hints(sitting)
        case Quit(amount):
            return await _leave(sitting, amount)
        case AskMoves():
            await sitting.show("moves", sitting.scene.moves())
        case Autopilot(on):
            await sitting.alter(set_autopilot, sitting.seat, on=on)
        case Say(phrase):
            await announce(sitting.table.group, type="said", seat=sitting.index, phrase=phrase)
    return None


async def _move(sitting: Sitting, command: MakeMove) -> Part | None:
    if command.ply > sitting.table.ply:  # another tab or process has seen further
        await sitting.reload()
    try:
        if await sitting.move(command.ply, sitting.index, command.move, Actor.PLAYER):
            return None
    except IllegalMoveError as error:
        return notice(wording.refusal(error))
    return notice(_("The game had already moved on, so that was ignored"))


def _verdict(sitting: Sitting, cards: Cards) -> Part:
    state = sitting.table.state
    my_turn = state.phase is Phase.PLAYING and state.turn == sitting.index
    try:
        play = judge(ranks_of(cards), state.to_beat if my_turn else None)
    except IllegalMoveError as error:
        text, tone = wording.refusal(error), "bad"
        if error.reason in (Reason.TOO_LOW, Reason.WRONG_KIND, Reason.WRONG_LENGTH):
            text = f"{wording.KINDS[classify(ranks_of(cards)).kind]} · {text}"
    else:
        text, tone = str(wording.KINDS[play.kind]), "good"
        if my_turn:
            text += " · " + _("ready to play")
    ply = sitting.table.ply
    return facts(kind="verdict", ply=ply, cards=" ".join(cards), text=text, tone=tone)


async def _hints(sitting: Sitting) -> Part:
    table = sitting.table
    view = table.view(sitting.index)
    position = view.position
    if view.turn != view.seat or not isinstance(position, PlayPosition):
        return notice(_("Hints come on your turn to play"))
    plays = await asyncio.to_thread(hints, position)
    cards = ",".join(" ".join(pick(view.hand, play.ranks)) for play in plays if play.ranks)
    return facts(kind="hints", ply=table.ply, cards=cards)


async def _leave(sitting: Sitting, amount: int) -> Part:
    if (room := sitting.table.game.room) and sitting.seat.user:
        await database_sync_to_async(leave_room)(room, sitting.seat.user)
    else:
        await sitting.reload()
        while (table := sitting.table).state.turn is not None:
            if amount != quote(table, sitting.index):
                return facts(kind="requote", text=_("The amount has changed"))
            await sitting.move(table.ply, sitting.index, Leave(), Actor.PLAYER)
    return facts(kind="go", text=reverse("lobby"))
