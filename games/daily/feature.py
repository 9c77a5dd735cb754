"""Plugs the daily five into the site."""

from typing import Any

from django.http import HttpRequest

from accounts.events import guest_merged
from accounts.guests import known_user
from ddzsite.common.slots import fill_slot
from games.models import GameKind
from games.tables.kinds import KINDS

from . import tries
from .kind import DAILY
from .results import today_so_far


def paused_context(request: HttpRequest) -> dict[str, Any]:
    user = known_user(request)
    return {"tries": tries.paused(user)[:1] if user else ()}


def card_context(request: HttpRequest) -> dict[str, Any]:
    return {"daily": today_so_far(known_user(request))}


KINDS[GameKind.DAILY] = DAILY
fill_slot("lobby_under_way", "daily/paused.html", paused_context)
fill_slot("lobby_together", "daily/in_lobby.html", card_context, order=3)
fill_slot("help", "daily/help.html")
guest_merged.connect(tries.carry_over)
