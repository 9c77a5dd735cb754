"""Decides who may have a socket to a table, and names the codes that close one."""

from collections.abc import Mapping
from enum import IntEnum
from typing import Any, NamedTuple
from urllib.parse import parse_qs

from django.conf import settings

from accounts.sockets import session_user
from games.models import Game, Seat

from ..kinds import KINDS, kind_of


class Close(IntEnum):
    SIGNED_OUT = 4401
    NOT_YOURS = 4403
    TOO_MANY_TABS = 4409
    TOO_FAST = 4429
    TRY_AGAIN = 4503  # the only one after which the client reconnects by itself


class TurnedAwayError(Exception):
    def __init__(self, code: Close) -> None:
        self.code = code


def is_same_origin(scope: Mapping[str, Any]) -> bool:
    """Return whether our own page opened a socket. Channels' check would accept any port."""
    headers = dict(scope["headers"])
    host = headers.get(b"host", b"")
    allowed = (b"http://" + host, b"https://" + host)
    return headers.get(b"origin") in (
        [settings.SITE_URL.encode()] if settings.SITE_URL else allowed
    )


def language_of(scope: Mapping[str, Any]) -> str:
    """Return the language of the page which opened the socket."""
    asked = parse_qs(scope["query_string"].decode("latin-1")).get("language", [""])[0]
    return asked if asked in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE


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
