"""The name and face of each seat."""

from collections.abc import Sequence
from functools import cache
from itertools import cycle
from typing import NamedTuple

from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from games.models import Player, Seat, Tier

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


class Profile(NamedTuple):
    name: str
    portrait: str
    is_bot: bool = False


def profiles(seats: Sequence[Seat], tier: str) -> list[Profile]:
    """A friend who has left keeps their name and face, though a bot plays on."""
    cast = cycle(CAST[tier])
    return [
        _person(seat) if seat.was_dealt_to_a_person else _character(next(cast), get_language())
        for seat in seats
    ]


@cache
def _character(portrait: str, language: str) -> Profile:
    return Profile(str(_CHARACTERS[portrait]), portrait, is_bot=True)


def _person(seat: Seat) -> Profile:
    player = Player.of(seat.user)
    name = seat.nickname or player.nickname or account_name(seat)
    return Profile(name, seat.portrait or player.portrait)


def account_name(seat: Seat) -> str:
    return str(seat.user) if seat.user else _("Former player")
