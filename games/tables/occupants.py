"""Says who sits in each seat: their name and face, and whether they are present."""

from collections.abc import Sequence
from datetime import datetime
from functools import cache
from itertools import cycle
from typing import NamedTuple

from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from games.models import Player, Seat, Tier

from . import presence

_CHARACTERS = {
    "rabbit": gettext_lazy("Bunny"),
    "duck": gettext_lazy("Duckling"),
    "panda": gettext_lazy("Panda"),
    "fox": gettext_lazy("Fox"),
    "tiger": gettext_lazy("Tiger"),
    "owl": gettext_lazy("Owl"),
}
CAST: dict[str, tuple[str, str]] = {
    Tier.NOVICE: ("rabbit", "duck"),
    Tier.REGULAR: ("panda", "fox"),
    Tier.MASTER: ("tiger", "owl"),
}


class Occupant(NamedTuple):
    name: str
    portrait: str
    is_bot: bool = False
    status: str = ""  # "stand-in", "away" or "autopilot", when they don't play for themselves
    away_since: datetime | None = None
    is_followed: bool = False  # they show their hand to a spectator


def occupants_of(seats: Sequence[Seat], tier: str) -> list[Occupant]:
    """Return whom each seat was dealt to. A friend who has left keeps their name and face."""
    cast, language = cycle(CAST[tier]), get_language()
    return [
        _person(seat) if seat.was_dealt_to_a_person else _character(next(cast), language)
        for seat in seats
    ]


def with_status(occupant: Occupant, seat: Seat, *, is_multiplayer: bool, is_over: bool) -> Occupant:
    """Return an occupant as they are now. Presence matters only where others wait."""
    if seat.bot:
        return occupant if occupant.is_bot else occupant._replace(status="stand-in")
    if is_multiplayer and seat.user and (since := presence.away_since(seat.user)):
        return occupant._replace(status="away", away_since=since)
    return occupant._replace(status="autopilot") if seat.autopilot and not is_over else occupant


def account_name(seat: Seat) -> str:
    return str(seat.user) if seat.user else _("Former player")


@cache
def _character(portrait: str, language: str) -> Occupant:
    return Occupant(str(_CHARACTERS[portrait]), portrait, is_bot=True)


def _person(seat: Seat) -> Occupant:
    player = Player.of(seat.user)
    name = seat.nickname or player.nickname or account_name(seat)
    return Occupant(name, seat.portrait or player.portrait)
