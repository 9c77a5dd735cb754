"""Writes an endgame as a link, or as a line of text, which names a puzzle wherever one is stored.

The text is `34A 5K`, or with three hands `*3A K 45`, a star on the landlord. The player's is first.
"""

from urllib.parse import urlencode

from django.urls import reverse

from games.engine.cards import parse_ranks
from games.engine.endgame import Endgame, OpenPosition
from games.engine.errors import MalformedError

LANDLORD = "*"
FIELDS = ("mine", "next", "last")  # of the form, in the order of play
ONE_ON_ONE = "two"  # its choice of sides, where otherwise it names the landlord's field


def write(position: OpenPosition) -> str:
    starred = position.landlord if len(position.hands) == 3 else None
    return " ".join(LANDLORD * (seat == starred) + hand for seat, hand in enumerate(position.hands))


def read(text: str) -> Endgame:
    hands = text.split()
    starred = [seat for seat, hand in enumerate(hands) if hand.startswith(LANDLORD)]
    if len(starred) != (len(hands) == 3):
        raise MalformedError("of three hands one is the landlord's, and of two neither")
    ranks = [parse_ranks(hand.removeprefix(LANDLORD)) for hand in hands]
    return Endgame.from_ranks(ranks, *starred)


def own_address(position: OpenPosition) -> str:
    """Return the address of the page that solves this position.

    `sides` comes last, since whatever a chat app appends can be trimmed from it, unlike a hand.
    """
    sides = FIELDS[position.landlord] if len(position.hands) == 3 else ONE_ON_ONE
    hands = dict(zip(FIELDS, position.hands, strict=False))
    return f"{reverse('own_puzzle')}?{urlencode({**hands, 'sides': sides})}"
