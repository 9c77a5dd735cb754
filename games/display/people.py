"""How the profile of each seat is shown."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from games.models import Seat, Tier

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
UNDERSTUDY: dict[str, str] = {Tier.NOVICE: "panda", Tier.REGULAR: "owl", Tier.MASTER: "fox"}
PEOPLE = ("person-0", "person-1", "person-2")  # a portrait for each seat
PHRASES = {
    "hello": gettext_lazy("Hello, everyone!"),
    "nice": gettext_lazy("Well played!"),
    "team": gettext_lazy("Great teamwork!"),
    "think": gettext_lazy("Let me think…"),
    "oops": gettext_lazy("Oops, sorry!"),
    "again": gettext_lazy("One more game?"),
    "thumb": "👍",
    "laugh": "😄",
    "wow": "😮",
    "cry": "😭",
}


class Profile(NamedTuple):
    name: str
    portrait: str


def profiles(seats: Sequence[Seat], tier: str) -> list[Profile]:
    # Bots that were dealt in come first, and then the seats where one may yet replace a friend.
    in_order = sorted(seats, key=lambda seat: not seat.bot or bool(seat.nickname))
    cast = (*CAST[tier], UNDERSTUDY[tier])
    characters = {seat.index: one for seat, one in zip(in_order, cast, strict=True) if seat.bot}
    return [
        _character(character, get_language())
        if (character := characters.get(seat.index))
        else Profile(person_name(seat), PEOPLE[seat.index])
        for seat in seats
    ]


@cache
def _character(portrait: str, language: str) -> Profile:
    return Profile(str(_CHARACTERS[portrait]), portrait)


def person_name(seat: Seat) -> str:
    return seat.nickname or (str(seat.user) if seat.user else _("Former player"))
