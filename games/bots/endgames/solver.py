"""Find perfect play with open hands: every winning play, the quickest win, the longest defence."""

import time

import numpy as np

from games.engine.cards import pack
from games.engine.endgame import OpenPosition
from games.engine.plays import PASS, Play

from ..fast.hands import NO_WILD
from ..fast.moves import MOST_MOVES, moves_of
from ..fast.solver import ENTRY, FOREVER, NO_WIN, OUT_OF_NODES, turns_to_win
from .limits import FULL, Limit, TooHardError

NODES_A_SLICE = 200_000  # between two looks at the clock
MOST_TABLE_BITS = 21


class Solver:
    """A solver's questions share one transposition table and one limit of work.

    Past the limit, each raises TooHardError.
    """

    def __init__(self, limit: Limit = FULL) -> None:
        self.nodes_spent = 0
        self._most_nodes, self._deadline = limit.nodes, time.thread_time() + limit.seconds
        self._stack = np.empty(FOREVER * MOST_MOVES, np.int64)
        self._table = np.zeros(ENTRY << 12, np.int64)

    def wins(self, position: OpenPosition, seat: int) -> bool:
        """Return whether the side of this seat wins."""
        return self._turns(position, seat, FOREVER) != NO_WIN

    def winning_plays(self, position: OpenPosition) -> list[Play]:
        plays = position.legal_plays()
        return [play for play in plays if self.wins(position.after(play), position.turn)]

    def length(self, position: OpenPosition) -> int:
        """Return how many turns are left, if the winners hurry and the losers hold out."""
        winner = self._winner(position)
        turns = self._turns(position, winner, FOREVER)
        while (fewer := self._turns(position, winner, turns - 1)) != NO_WIN:
            turns = fewer
        return turns

    def best_play(self, position: OpenPosition) -> Play:
        """Return the quickest win or the longest defence. Of equals, take a low play, no bomb."""
        plays = sorted(position.legal_plays(), key=_showiness)
        if len(plays) == 1:
            return plays[0]
        winner, left = self._winner(position), self.length(position) - 1
        for play in plays:
            if winner == position.turn:
                if self._turns(position.after(play), winner, left) != NO_WIN:
                    return play
            elif self._turns(position.after(play), winner, left - 1) == NO_WIN:
                return play
        raise AssertionError("some play gives the game its length")

    def main_line(self, position: OpenPosition) -> list[Play]:
        """Return the best play at every turn, to the end of the game."""
        line = []
        while not position.is_over:
            line.append(self.best_play(position))
            position = position.after(line[-1])
        return line

    def _winner(self, position: OpenPosition) -> int:
        """Return a seat of the winning side, which is the seat to move if that one wins."""
        seats = range(len(position.hands))
        rival = next(seat for seat in seats if not position.are_allies(seat, position.turn))
        return position.turn if self.wins(position, position.turn) else rival

    def _turns(self, position: OpenPosition, seat: int, limit: int) -> int:
        if position.is_over:
            has_won = position.are_allies(position.hands.index(""), seat)
            return 0 if has_won and limit >= 0 else NO_WIN
        size = len(position.hands)
        order = [(position.turn + offset) % size for offset in range(size)]
        mine, after, before, *_ = [*(pack(position.hands[one]) for one in order), 0]
        side = sum(position.are_allies(one, seat) << bit for bit, one in enumerate(order))
        top = int(moves_of([position.to_beat or PASS])[0])
        while True:  # each slice starts from the root, and finds its way back by the table
            allowed = self._next_slice()
            nodes = np.array([allowed])
            turns = turns_to_win(
                mine, after, before, side, top, position.trick.passes, limit,
                NO_WILD, self._stack, self._table, nodes,
            )  # fmt: skip
            self.nodes_spent += allowed - max(int(nodes[0]), 0)
            if turns != OUT_OF_NODES:
                return turns

    def _next_slice(self) -> int:
        """Return how many nodes to search next, and grow the transposition table to suit them.

        The table starts small, as clearing a large one takes longer than most searches.
        """
        if self.nodes_spent >= self._most_nodes or time.thread_time() > self._deadline:
            raise TooHardError
        entries = len(self._table) // ENTRY
        if self.nodes_spent >= entries // 2 and entries < 1 << MOST_TABLE_BITS:
            self._table = np.tile(self._table, 8)  # an entry's new slot is one of its eight copies
        return min(
            len(self._table) // ENTRY // 2, NODES_A_SLICE, self._most_nodes - self.nodes_spent
        )


def _showiness(play: Play) -> tuple[bool, bool, int, int]:
    return play.is_bomb, play is PASS, play.height, -len(play.ranks)
