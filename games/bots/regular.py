"""`regular` (普通场) plays the policy's first choice, with a short memory and no search."""

from random import Random

from games.engine.cards import DECK_RANKS, pack, unpack, without
from games.engine.plays import Play
from games.engine.position import PlayPosition

from .fast.jit import Ints
from .fast.moves import moves_of
from .fast.rows import BID, BOTTOM, DECLINED, HAND, NOBODY, PLAYED, RECENT, SKIPPED, TURN, sees_all
from .positions import row_of
from .prediction import Prediction
from .tactics import sound_plays
from .trained import TrainedBot

REMEMBERED_MOVES = 2


class Regular(TrainedBot):
    def play(self, position: PlayPosition, rng: Random, effort: int) -> Play:
        plays = sound_plays(position)
        prediction = Prediction(self.network, _as_remembered(position)[None], moves_of(plays))
        return plays[prediction.logits.argmax()]


def _as_remembered(position: PlayPosition) -> Ints:
    """Return the game as it looks to someone who follows the trick but doesn't count cards.

    The network needs a whole history, so the cards outside the hand are spread evenly over the
    played and the unseen, whichever they really are.
    """
    row = row_of(position)
    if sees_all(row):
        return row  # with the landlord's cards on the table, there is nothing to remember
    row[BID : BID + 3] = row[BOTTOM] = 0
    row[SKIPPED:DECLINED], row[DECLINED:RECENT] = 0, 15
    row[RECENT + REMEMBERED_MOVES :] = NOBODY
    if position.rules.clumped:
        return row  # an even spread would hide every bomb, and whole ranks are easily remembered
    other_hands = [HAND + (row[TURN] + offset) % 3 for offset in (1, 2)]
    piles = [*other_hands, *range(PLAYED, PLAYED + 3)]
    sizes = {pile: len(unpack(row[pile])) for pile in piles}
    places = []  # for each card of a pile, how far up the deck it should come from
    for pile, size in sizes.items():
        places += [((card + 0.5) / size, pile) for card in range(size)]
    row[piles] = 0
    for (_, pile), rank in zip(sorted(places), without(DECK_RANKS, position.hand), strict=True):
        row[pile] += pack(rank)
    return row
