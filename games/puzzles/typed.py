"""The fields of "Solve my own", and the link that holds their hands."""

from urllib.parse import urlencode

from django.urls import reverse

from games.engine.endgame import OpenPosition

FIELDS = ("mine", "next", "last")  # of the form, in the order of play
ONE_ON_ONE = "two"  # its choice of sides, where otherwise it names the landlord's field


def own_address(position: OpenPosition) -> str:
    """Return the address of the page that solves this position.

    `sides` comes last, since whatever a chat app appends can be trimmed from it, unlike a hand.
    """
    sides = FIELDS[position.landlord] if len(position.hands) == 3 else ONE_ON_ONE
    hands = dict(zip(FIELDS, position.hands, strict=False))
    return f"{reverse('own_puzzle')}?{urlencode({**hands, 'sides': sides})}"
