"""How many puzzles the first hint solves, followed throughout."""

from collections import Counter
from pathlib import Path

from games.bots.endgames.limits import FULL
from games.bots.endgames.solver import Solver
from games.puzzles import notation
from games.puzzles.instinct import first_hint

FILE = Path(notation.__file__).with_name("puzzles.txt")


def is_solved_by_hints(start):
    position, line, solver = start, [], Solver(FULL._replace(seconds=60))
    while not position.is_over and solver.wins(position, 0):
        line.append(solver.best_play(position) if position.turn else first_hint(start, line))
        position = position.after(line[-1])
    return solver.wins(position, 0)


if __name__ == "__main__":
    solved, puzzles = Counter(), Counter()
    for line in filter(lambda line: line[:1].isalpha(), FILE.read_text().splitlines()):
        chapter, _grade, hands = line.split(maxsplit=2)
        puzzles[chapter] += 1
        solved[chapter] += is_solved_by_hints(notation.read(hands).position)
    for chapter in puzzles:
        print(f"{chapter}: {solved[chapter]} of {puzzles[chapter]}")
    del solved["first"], puzzles["first"]
    print(f"after the first chapter: {solved.total()} of {puzzles.total()}")
