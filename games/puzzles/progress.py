"""Records which puzzles a player has solved and with what help, and picks their next."""

from typing import NamedTuple

from django.db import transaction
from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.models import Game

from . import ratings
from .chapters import Chapter
from .collection import Puzzle, by_hands
from .models import PuzzleProgress, PuzzleRating

EASIER_BY = 100  # points below the player's rating, at which about two tries in three succeed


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


def next_puzzle(user: User | None, chapter: Chapter | None = None) -> Puzzle | None:
    """Return the unsolved puzzle that best suits the user's rating, and an untried one first."""
    is_solved = dict(user.puzzles.values_list("hands", "is_solved")) if user else {}
    aim = (ratings.of_player(user) or ratings.NEWCOMER).value - EASIER_BY
    rated = ratings.of_puzzles()
    puzzles = [one for one in by_hands().values() if chapter is None or one.chapter is chapter]
    firsts = {id(one.chapter): one.number for one in reversed(puzzles)}

    def order(one: Puzzle) -> tuple[float, ...]:
        # Among equals the chapters take turns, each from its easiest puzzle.
        place = one.number - firsts[id(one.chapter)]
        return one.hands in is_solved, abs(rated[one.hands].value - aim), place

    return min((one for one in puzzles if not is_solved.get(one.hands)), key=order, default=None)


@transaction.atomic
def note_try(user_id: int | None, game: Game, **outcome: bool) -> None:
    """Record that a puzzle `is_solved`, `was_nudged` or `was_shown`, or with none of them, failed.

    The first of these rates the player. Nothing changes once the puzzle is solved.
    """
    if not (user_id and (puzzle := by_hands().get(game.endgame))):
        return
    row, is_first = PuzzleProgress.objects.get_or_create(user_id=user_id, hands=puzzle.hands)
    unsolved = PuzzleProgress.objects.filter(pk=row.pk, is_solved=False)
    if is_first:
        change = ratings.rate(user_id, puzzle, solved="is_solved" in outcome)
        unsolved.update(rating_change=change, rated_game=game)
    if outcome:
        unsolved.update(**outcome)


def rating_change(user: User, game: Game) -> int | None:
    """Return what this game did to the user's rating, or None if it wasn't their first try."""
    return user.puzzles.filter(rated_game=game).values_list("rating_change", flat=True).first()


def carry_over(guest: User, account: User, **event: object) -> None:
    """Give the account a guest's progress. Where both tried a puzzle, whoever solved it counts."""
    solved = guest.puzzles.filter(is_solved=True).values("hands")
    account.puzzles.filter(is_solved=False, hands__in=solved).delete()
    guest.puzzles.exclude(hands__in=account.puzzles.values("hands")).update(user=account)
    if ratings.of_player(account) is None:
        PuzzleRating.objects.filter(user=guest).update(user=account)
