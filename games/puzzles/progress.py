"""Records which puzzles a player has solved, and with what help."""

from typing import NamedTuple

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from accounts.models import User

from .collection import Puzzle, by_hands
from .models import PuzzleProgress


class Tally(NamedTuple):
    solved: int
    puzzles: int


class Solved(TextChoices):
    """Says with what help a puzzle was first solved."""

    UNAIDED = "solved", _("Solved")
    NUDGED = "nudged", _("Solved with a nudge")
    SHOWN = "shown", _("Solved with the solution")


def solved_by(user: User | None) -> dict[str, Solved]:
    """Return how the user solved each of their solved puzzles, by its hands."""
    rows = user.puzzles.filter(is_solved=True) if user else ()
    return {row.hands: _how_solved(row) for row in rows if row.hands in by_hands()}


def _how_solved(row: PuzzleProgress) -> Solved:
    if row.was_shown:
        return Solved.SHOWN
    return Solved.NUDGED if row.was_nudged else Solved.UNAIDED


def tally(user: User | None) -> Tally:
    return Tally(len(solved_by(user)), len(by_hands()))


def next_puzzle(user: User | None) -> Puzzle | None:
    """Return the first unsolved puzzle after the one that the user last solved, wrapping round."""
    solved = solved_by(user)
    latest = user.puzzles.filter(hands__in=solved).order_by("pk").last() if user else None
    start = by_hands()[latest.hands].number if latest else 0
    left = (puzzle for puzzle in by_hands().values() if puzzle.hands not in solved)
    return min(left, key=lambda puzzle: puzzle.number < start, default=None)


def note_solved(user_id: int, hands: str) -> None:
    if hands in by_hands():
        PuzzleProgress.objects.update_or_create(
            user_id=user_id, hands=hands, defaults={"is_solved": True}
        )


def note_help(user_id: int | None, hands: str, **given: bool) -> None:
    """Record `was_nudged` or `was_shown`, unless the puzzle is already solved."""
    if user_id and hands in by_hands():
        row, _is_new = PuzzleProgress.objects.get_or_create(user_id=user_id, hands=hands)
        PuzzleProgress.objects.filter(pk=row.pk, is_solved=False).update(**given)


def carry_over(guest: User, account: User, **event: object) -> None:
    """Give the account a guest's progress. Where both tried a puzzle, whoever solved it counts."""
    solved = guest.puzzles.filter(is_solved=True).values("hands")
    account.puzzles.filter(is_solved=False, hands__in=solved).delete()
    guest.puzzles.exclude(hands__in=account.puzzles.values("hands")).update(user=account)
