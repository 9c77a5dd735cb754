"""What 提示 would offer in an endgame, had it come up in an ordinary game."""

from collections.abc import Sequence
from random import Random

from games.bots.hints import hints
from games.engine.cards import BOTTOM_SIZE, DECK_RANKS, HAND_SIZE, ranks_of, without
from games.engine.endgame import OpenPosition
from games.engine.plays import PASS, PLAYS, Play
from games.engine.position import PlayPosition


def first_hint(start: OpenPosition, line: Sequence[Play] = ()) -> Play:
    """For the player, after this line. Where two play, a third seat has 17 cards and passes."""
    plays, hand = _plays_before(start), start.hands[0]
    bottom = ranks_of("".join(play.ranks for play in plays[::3])[:BOTTOM_SIZE])
    for turn, play in enumerate(line):
        plays += [play, PASS] if len(start.hands) == 2 and turn % 2 else [play]
        if turn % len(start.hands) == 0:
            hand = without(hand, play.ranks)
    return hints(PlayPosition(0, hand, start.landlord, bottom, tuple(plays)))[0]


def _plays_before(start: OpenPosition) -> list[Play]:
    """A made-up past, in which each seat has played its other cards singly, the player last."""
    gone = list(without(DECK_RANKS, "".join(start.hands)))
    Random(0).shuffle(gone)
    plays: list[Play] = []
    for seat in reversed(range(len(start.hands))):
        dealt = HAND_SIZE + BOTTOM_SIZE * (seat == start.landlord)
        for _ in range(dealt - len(start.hands[seat])):
            plays += [PASS] * ((seat - start.landlord - len(plays)) % 3) + [PLAYS[gone.pop()]]
    return [*plays, PASS, PASS]
