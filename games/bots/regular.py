"""普通场: the network's first thought, with a club player's memory and no look-ahead."""

from random import Random

import numpy as np

from games.engine.cards import pack, ranks_of, unpack, without
from games.engine.plays import Play
from games.engine.position import PlayPosition

from .fast.jit import Ints
from .fast.moves import MOVE_OF
from .fast.rows import BOTTOM, DECLINED, HAND, NOBODY, PLAYED, RECENT, SAID, TURN
from .positions import row_of
from .search import instinct
from .tactics import sound_plays
from .trained import TrainedBot

COUNTED_RANKS = ""
REMEMBERED_MOVES = 2


class Regular(TrainedBot):
    def play(self, position: PlayPosition, rng: Random, effort: int) -> Play:
        plays = sound_plays(position)
        moves = np.array([MOVE_OF[play.ranks] for play in plays])
        return plays[instinct(self.network, _as_remembered(position), moves).logits.argmax()]


def _as_remembered(position: PlayPosition) -> Ints:
    """The game with its past blurred: the network needs a whole history, so one is made up.

    Uncounted cards are spread evenly over the played and the unseen, whichever they really are.
    """
    row = row_of(position)
    row[SAID : SAID + 3] = row[BOTTOM] = 0
    row[DECLINED:RECENT] = 15
    row[RECENT + REMEMBERED_MOVES :] = NOBODY
    others = [(row[TURN] + offset) % 3 for offset in (1, 2)]
    piles = [base + player for base in (HAND, PLAYED) for player in others] + [PLAYED + row[TURN]]
    blurred = {pile: without(unpack(row[pile]), COUNTED_RANKS * 4) for pile in piles}
    places = sorted(
        ((index + 0.5) / len(ranks), pile)
        for pile, ranks in blurred.items()
        for index in range(len(ranks))
    )
    for pile, ranks in blurred.items():
        row[pile] -= pack(ranks)
    for (_, pile), rank in zip(places, ranks_of("".join(blurred.values())), strict=True):
        row[pile] += pack(rank)
    return row
