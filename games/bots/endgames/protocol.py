"""Answer the requests of `solve` (docs/formats.md)."""

from typing import Any

from games.engine.endgame import Endgame
from games.engine.errors import MalformedError
from games.engine.fields import Fields
from games.engine.typed_hands import read_hand

from .limits import TooHardError
from .solver import Solver


def answer(request: Fields) -> dict[str, Any]:
    hands = [read_hand(hand) for hand in request.many("hands", str)]
    landlord = request.one("landlord", int) if len(hands) == 3 or "landlord" in request else 0
    position, solver = Endgame.from_ranks(hands, landlord).position, Solver()
    try:
        reply: dict[str, Any] = {"wins": [play.ranks for play in solver.winning_plays(position)]}
        if "line" in request and request.one("line", bool):
            reply["line"] = [play.ranks for play in solver.main_line(position)]
    except TooHardError as error:
        raise MalformedError(error) from None
    return reply
