"""Solves a candidate for a puzzle, to find its winning lead, its main line and its difficulty."""

from dataclasses import dataclass
from math import inf, log2
from typing import NamedTuple

from games.bots.endgames.limits import QUICK
from games.bots.endgames.solver import Solver
from games.engine.endgame import OpenPosition
from games.engine.plays import Play

from ..ideas import Step, steps_from
from ..instinct import by_instinct, chance_by_instinct

# So a puzzle's table needs no more of a worker than any other. No clock, so that a seed repeats.
LIMIT = QUICK._replace(seconds=inf)
FAR_AHEAD = 12  # cards on the table. With fewer, a surprising play is simply seen to win.


class Choice(NamedTuple):
    """Holds one of the player's turns in the main line, with its tempting and winning plays."""

    position: OpenPosition
    instinct: list[Play]
    wins: list[Play]

    @property
    def is_trap(self) -> bool:
        return self.instinct[0] not in self.wins

    @property
    def surprise(self) -> float:
        """Return how unlikely instinct is to find a winning play here, in bits."""
        nearness = min(sum(map(len, self.position.hands)) / FAR_AHEAD, 1)
        return -log2(chance_by_instinct(self.instinct, self.wins)) * nearness


@dataclass(frozen=True)
class Study:
    line: list[Step]
    choices: list[Choice]
    nodes: int  # that it takes to tell the winning lead from the others

    @property
    def position(self) -> OpenPosition:
        return self.line[0].position

    @property
    def key(self) -> Play:
        return self.line[0].play

    @property
    def traps(self) -> int:
        return sum(choice.is_trap for choice in self.choices)

    @property
    def difficulty(self) -> float:
        """Return a score for the size of the search, and for how far the wins lie from instinct."""
        return log2(self.nodes) + sum(choice.surprise for choice in self.choices) / 2


def study_of(position: OpenPosition) -> Study:
    """Solve a position and return its study. Raise TooHardError past the limit."""
    solver = Solver(LIMIT)
    solver.winning_plays(position)
    nodes = solver.nodes_spent
    line = steps_from(position, solver.main_line(position))
    own = [step.position for step in line if step.position.turn == 0]
    choices = [Choice(one, by_instinct(one), solver.winning_plays(one)) for one in own]
    return Study(line, choices, nodes)
