"""Carries out a player's commands. One that is refused changes nothing, and is told why."""

import asyncio

from channels.db import database_sync_to_async
from django.urls import reverse
from django.utils.translation import gettext as _

from ddzsite.common.news import announce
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
from games.friends.membership import leave_room
from games.models import Actor
from games.tables.moves import set_autopilot

from .commands import AskHints, AskMoves, Autopilot, Check, Command, MakeMove, Quit, Say
from .live_table import LiveTable


def notice(text: str) -> Part:
    return facts(kind="notice", text=text)


async def answer(live: LiveTable, command: Command) -> Part | None:
    match command:
        case MakeMove():
            return await _move(live, command)
        case Check(cards):
            return _verdict(live, cards)
        case AskHints():
            return await _hints(live)
        case Quit(amount):
            return await _leave(live, amount)
        case AskMoves():
            await live.show("moves", live.scene.moves())
        case Autopilot(on):
            await live.alter(set_autopilot, live.seat, on=on)
        case Say(phrase):
            await announce(live.table.group, type="said", seat=live.index, phrase=phrase)
    return None


async def _move(live: LiveTable, command: MakeMove) -> Part | None:
    if command.ply > live.table.ply:  # another tab or process has seen further
        await live.reload()
    try:
        if await live.move(command.ply, live.index, command.move, Actor.PLAYER):
            return None
    except IllegalMoveError as error:
        return notice(wording.refusal(error))
    return notice(_("The game had already moved on, so that was ignored"))


def _verdict(live: LiveTable, cards: Cards) -> Part:
    state = live.table.state
    my_turn = state.phase is Phase.PLAYING and state.turn == live.index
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
    ply = live.table.ply
    return facts(kind="verdict", ply=ply, cards=" ".join(cards), text=text, tone=tone)


async def _hints(live: LiveTable) -> Part:
    table = live.table
    view = table.view(live.index)
    position = view.position
    if view.turn != view.seat or not isinstance(position, PlayPosition):
        return notice(_("Hints come on your turn to play"))
    plays = await asyncio.to_thread(hints, position)
    cards = ",".join(" ".join(pick(view.hand, play.ranks)) for play in plays if play.ranks)
    return facts(kind="hints", ply=table.ply, cards=cards)


async def _leave(live: LiveTable, amount: int) -> Part:
    if (room := live.table.game.room) and live.seat.user:
        await database_sync_to_async(leave_room)(room, live.seat.user)
    else:
        await live.reload()
        while (table := live.table).state.turn is not None:
            if amount != quote(table, live.index):
                return facts(kind="requote", text=_("The amount has changed"))
            await live.move(table.ply, live.index, Leave(), Actor.PLAYER)
    return facts(kind="go", text=reverse("lobby"))
