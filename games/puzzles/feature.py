"""Plugs the endgame puzzles into the site."""

from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver
from django.http import HttpRequest

from accounts.events import guest_merged
from accounts.guests import known_user
from ddzsite.common.slots import fill_slot
from games.events import game_ended, tidying
from games.models import Game, GameKind, Seat
from games.tables.kinds import KINDS

from . import playing, progress
from .kind import PUZZLE


def card_context(request: HttpRequest) -> dict[str, Any]:
    return {"puzzles": progress.tally(known_user(request))}


KINDS[GameKind.PUZZLE] = PUZZLE
fill_slot("lobby_improve", "puzzles/in_lobby.html", card_context, order=1)
fill_slot("lobby_improve", "puzzles/own_in_lobby.html", order=3)
fill_slot("help", "puzzles/help.html")
guest_merged.connect(progress.carry_over)
tidying.connect(playing.remove_old_games)


@receiver(game_ended, sender=GameKind.PUZZLE)
def note_result(game: Game, seats: Sequence[Seat], **event: Any) -> None:
    player = seats[0]
    if (player.change or 0) > 0:
        progress.note_try(player.user_id, game, is_solved=True)
    elif game.forfeit is None:
        progress.note_try(player.user_id, game)
