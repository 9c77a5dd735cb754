"""Picks what a bot says now and then. It knows only what lies on the table, so has no tells."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.engine.cardplay import Turn

LONG_PLAY = 8  # cards
HOW_OFTEN = 0.45  # of the moments that could be remarked on


class Reaction(NamedTuple):
    seat: int
    text: str


def reaction(
    game: str, bots: Sequence[int], landlord: int | None, turns: Sequence[Turn], left: Sequence[int]
) -> Reaction | None:
    """Return a bot's remark on the last play, if any. Everyone at the table gets the same."""
    if not (bots and turns and turns[-1].cards) or landlord is None:
        return None
    player = turns[-1].seat
    if not (by_side := next(_remarks(turns[-1], left[player]), None)):
        return None
    dice = Random(f"{game} {len(turns)}")
    bot = dice.choice(bots)
    side = "self" if bot == player else "rival" if landlord in (bot, player) else "partner"
    remarks = by_side.get(side)
    return Reaction(bot, dice.choice(remarks)) if remarks and dice.random() < HOW_OFTEN else None


def _remarks(turn: Turn, left: int) -> Iterator[dict[str, list[str]]]:
    """Yield what each side might say about each notable feature of a play, the best first."""
    if left == 0:
        yield {
            "self": ["😄", _("Thanks for the game!")],
            "partner": ["🎉", _("Great teamwork!")],
            "rival": ["😭", _("Well played!"), _("I'll get you next time.")],
        }
    if turn.play.is_bomb:
        yield {"self": ["😎"], "partner": ["👍", _("Nice bomb!")], "rival": ["😮", _("Ouch!")]}
    if left == 1:
        yield {"self": [_("One card left!")], "rival": ["😰", _("Uh-oh…")]}
    if len(turn.cards) >= LONG_PLAY:
        yield {"partner": ["👍"], "rival": ["😮", _("So many at once?")]}
