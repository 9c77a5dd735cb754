"""Decides which seat of a game a socket may have, if any."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from accounts.sockets import session_user
from ddzsite.common.sockets import Close, TurnedAwayError
from games.models import Game, Seat

from ..kinds import KINDS, kind_of


class Visitor(NamedTuple):
    user_id: int
    game_id: int
    seat: int | None  # none for a spectator


def identify(scope: Mapping[str, Any], slug: str) -> Visitor:
    """Return who a socket's session is at a game. A message can never name a seat."""
    if (user := session_user(scope["cookies"])) is None:
        raise TurnedAwayError(Close.SIGNED_OUT)
    seats = Seat.objects.filter(game__slug=slug, game__kind__in=KINDS, user=user, bot="")
    if seat := seats.values_list("game", "index").first():
        return Visitor(user.pk, *seat)
    game = Game.objects.filter(slug=slug).first()
    if game is None or not kind_of(game).access.may_watch(game, user):
        raise TurnedAwayError(Close.NOT_YOURS)
    return Visitor(user.pk, game.pk, None)
