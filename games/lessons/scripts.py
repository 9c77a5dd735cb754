"""Defines a lesson: a set deal, and the script that all three seats follow."""

from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import NamedTuple, TypeAlias

from django.utils.functional import Promise

from games.engine.bidding import Mode
from games.engine.cards import DECK, Cards, Ranks, arranged, pick
from games.engine.dealing import Deal
from games.engine.endgame import Endgame
from games.engine.judging import classify
from games.engine.moves import Bid, Choice

Text: TypeAlias = str | Promise
Scripted: TypeAlias = int | Ranks  # a bid, or a play from low to high. No ranks is a pass.


class Step(NamedTuple):
    """A step is one move of the player's, and the bots' moves up to the player's next."""

    instruction: Text
    move: Scripted
    replies: tuple[Scripted, ...] = ("", "")
    why: Text = ""  # answers any other legal bid or play, so it must be true of them all


@dataclass(frozen=True, kw_only=True)
class Lesson:
    name: str  # in addresses, and stored with the lesson's games
    title: Text
    hands: tuple[Ranks, Ranks, Ranks]  # the player's first
    steps: tuple[Step, ...]
    summary: Text
    landlord: int = 0
    # With bottom cards it is a whole deal, in which the bots make these bids before the player's.
    bottom: Ranks = ""
    mode: Mode = Mode.POINTS
    opening_bids: tuple[int, ...] = ()

    @cached_property
    def deal(self) -> Deal | Endgame:
        rest = tuple(Random(self.name).sample(DECK, len(DECK)))  # for a mix of suits
        piles: list[Cards] = []
        for ranks in (*self.hands, self.bottom):
            piles.append(arranged(pick(rest, ranks)))
            rest = tuple(card for card in rest if card not in piles[-1])
        *hands, bottom = piles
        if not bottom:
            return Endgame(tuple(hands), self.landlord)
        return Deal(tuple(hands), bottom, first=-len(self.opening_bids) % len(hands))

    @cached_property
    def line(self) -> list[tuple[Step, Choice]]:
        """Return every move of the game in order, each with the step that is then on show."""
        moves: list[tuple[Step, Scripted]] = [(self.steps[0], bid) for bid in self.opening_bids]
        moves += [(step, move) for step in self.steps for move in (step.move, *step.replies)]
        return [
            (step, Bid(move) if isinstance(move, int) else classify(move)) for step, move in moves
        ]
