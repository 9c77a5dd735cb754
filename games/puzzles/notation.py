"""An endgame as one line of text: `34A 5K`, or with three hands `*3A K 45`, a star on the landlord.

The player holds the first hand. The text names a puzzle wherever one is stored.
"""

from games.engine.cards import parse_ranks
from games.engine.endgame import Endgame, OpenPosition
from games.engine.errors import MalformedError

LANDLORD = "*"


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
