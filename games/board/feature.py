"""Plugs the board into the site."""

from ddzsite.common.slots import fill_slot
from games.models import GameKind
from games.tables.kinds import KINDS

from .storing import IMPORTED

KINDS[GameKind.IMPORTED] = IMPORTED
fill_slot("lobby_improve", "board/in_lobby.html", order=2)
fill_slot("help", "board/help.html")
