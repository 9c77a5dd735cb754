"""高手场: the network's best few plays, raced against each other in sampled deals."""

from random import Random

import numpy as np

from games.engine.plays import Play
from games.engine.position import PlayPosition

from .bot import FULL_EFFORT
from .fast.jit import Floats, Ints
from .fast.moves import MOVE_OF, PLAYS
from .positions import row_of
from .search import deal_worlds, exact_wins, instinct, try_moves
from .tactics import sound_plays
from .trained import TrainedBot

CANDIDATES = 5
LOGIT_REACH = 6.0  # a play this far below the policy's favourite is not tried
PRIOR_WEIGHT = 0.012  # the worth of one logit, which settles what the trials can't
DEPTH = 4
TRIALS = 900  # the budget: moves times deals, for one choice
TRIALS_A_ROUND = 100
DOUBT = 1.7  # a play drops out when it trails by this many standard errors
ENDGAME_WORLDS = 96


class Master(TrainedBot):
    def play(self, position: PlayPosition, rng: Random, effort: int) -> Play:
        plays = sound_plays(position)
        row, moves = row_of(position), np.array([MOVE_OF[play.ranks] for play in plays])
        logits, leanings = instinct(self.network, row, moves)
        if not effort or len(plays) == 1:
            return plays[logits.argmax()]
        generator = np.random.default_rng(rng.getrandbits(64))
        kept = _sure_in_the_ending(
            deal_worlds(row, leanings, ENDGAME_WORLDS, generator), moves, effort
        )
        moves, logits = moves[kept], logits[kept]
        best = np.argsort(-logits)[:CANDIDATES]
        best = best[logits[best] > logits.max() - LOGIT_REACH]
        budget = TRIALS * effort // FULL_EFFORT
        return PLAYS[self._race(row, leanings, moves[best], logits[best], budget, generator)]

    def _race(
        self,
        row: Ints,
        leanings: Floats,
        moves: Ints,
        logits: Floats,
        budget: int,
        rng: np.random.Generator,
    ) -> int:
        """Tries the moves in round after round of fresh deals, until one is clearly the best."""
        worths = np.empty((len(moves), 0), np.float32)
        while len(moves) > 1 and budget > 0:
            worlds = deal_worlds(row, leanings, max(TRIALS_A_ROUND // len(moves), 24), rng)
            trials = try_moves(self.network, worlds, moves, DEPTH)
            worths = np.hstack([worths, trials.worths + PRIOR_WEIGHT * logits[:, None]])
            budget -= trials.worths.size
            order = np.argsort(-worths.mean(1))
            gaps = worths[order[0]] - worths[order]
            close = gaps.mean(1) < DOUBT * gaps.std(1) / np.sqrt(gaps.shape[1])
            close[0] = True
            moves, logits, worths = moves[order[close]], logits[order[close]], worths[order[close]]
        return int(moves[0])


def _sure_in_the_ending(worlds: Ints, moves: Ints, effort: int) -> Ints:
    """In an endgame, the moves that win every sampled deal with perfect play, if there are any."""
    wins = exact_wins(worlds, moves, effort)
    if wins is None or not wins.all(1).any():
        return np.arange(len(moves))
    return np.flatnonzero(wins.all(1))
