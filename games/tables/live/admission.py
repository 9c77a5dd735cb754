"""Who may have a socket to a table, and the codes with which one is closed."""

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
    TRY_AGAIN = 4503  # the only one after which the page reconnects by itself


class TurnedAwayError(Exception):
    def __init__(self, code: Close) -> None:
        self.code = code


def is_same_origin(scope: Mapping[str, Any]) -> bool:
    """Stricter than Channels' validator, which accepts any port, and anything at all under "*"."""
    headers = dict(scope["headers"])
    host = headers.get(b"host", b"")
    allowed = (b"http://" + host, b"https://" + host)
    return headers.get(b"origin") in (
        [settings.SITE_URL.encode()] if settings.SITE_URL else allowed
    )


def language_of(scope: Mapping[str, Any]) -> str:
    """That of the page which opened the socket."""
    asked = parse_qs(scope["query_string"].decode("latin-1")).get("language", [""])[0]
    return asked if asked in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE


class Visitor(NamedTuple):
    user_id: int
    game_id: int
    seat: int | None  # none for a watcher


def identify(scope: Mapping[str, Any]) -> Visitor:
    """The seat comes from the session, never from a message."""
    if (user := session_user(scope["cookies"])) is None:
        raise TurnedAwayError(Close.SIGNED_OUT)
    slug = scope["url_route"]["kwargs"]["slug"]
    if seat := Seat.objects.filter(
        game__slug=slug, game__kind__in=KINDS, user=user, bot=""
    ).first():
        return Visitor(user.pk, seat.game_id, seat.index)
    game = Game.objects.filter(slug=slug).first()
    if game is None or not kind_of(game).access.may_watch(game, user):
        raise TurnedAwayError(Close.NOT_YOURS)
    return Visitor(user.pk, game.pk, None)
