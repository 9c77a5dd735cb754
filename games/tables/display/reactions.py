"""What a bot says now and then. It is given only what lies on the table, so it has no tells."""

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
    """To the last play. The same for everyone who sees this game."""
    if not (bots and turns and turns[-1].cards) or landlord is None:
        return None
    dice, player = Random(f"{game} {len(turns)}"), turns[-1].seat
    bot = dice.choice(bots)
    side = "self" if bot == player else "rival" if landlord in (bot, player) else "partner"
    remarks = next(_remarks(turns[-1], left[player]), {}).get(side)
    return Reaction(bot, dice.choice(remarks)) if remarks and dice.random() < HOW_OFTEN else None


def _remarks(turn: Turn, left: int) -> Iterator[dict[str, list[str]]]:
    """For each thing that is notable about a play, the most notable first: who might say what."""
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
