"""Loads the puzzles that ship, as `make_puzzles` wrote them."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from django.urls import reverse

from .chapters import CHAPTERS, Chapter

FILE = Path(__file__).with_name("puzzles.txt")


class Puzzle(NamedTuple):
    number: int
    chapter: Chapter
    grade: int  # as it ships. `ratings` corrects it.
    hands: str  # in the puzzles' notation

    def get_absolute_url(self) -> str:
        return reverse("puzzle", args=[self.number])


@cache
def by_hands() -> dict[str, Puzzle]:
    """Return every puzzle by its hands, in the collection's order."""
    lines = [line for line in FILE.read_text("utf-8").splitlines() if line[:1].isalpha()]
    rows = (line.split(maxsplit=2) for line in lines)
    return {
        hands: Puzzle(number, CHAPTERS[chapter], int(grade), hands)
        for number, (chapter, grade, hands) in enumerate(rows, 1)
    }


def numbered(number: int) -> Puzzle | None:
    puzzles = list(by_hands().values())
    return puzzles[number - 1] if 1 <= number <= len(puzzles) else None
