"""普通场."""

from random import Random

import numpy as np

from games.engine.plays import Play
from games.engine.position import PlayPosition

from .fast.moves import MOVE_OF
from .positions import row_of
from .search import instinct
from .tactics import sound_plays
from .trained import TrainedBot


class Regular(TrainedBot):
    def play(self, position: PlayPosition, rng: Random, effort: int) -> Play:
        plays = sound_plays(position)
        moves = np.array([MOVE_OF[play.ranks] for play in plays])
        return plays[instinct(self.network, row_of(position), moves).logits.argmax()]
