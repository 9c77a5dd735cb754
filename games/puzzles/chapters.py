"""Names each chapter of the puzzle collection, and says what it teaches."""

from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from .ideas import Theme


class Chapter(NamedTuple):
    title: Promise
    lesson: Promise
    themes: tuple[Theme, ...] = ()  # which a solved puzzle names, if it shows several


CHAPTERS = {
    "first": Chapter(
        _("First steps"),
        _(
            "All the cards are face up, so read the other hand before you play. Your lowest card "
            "is not always the one to lead: ask who will win the trick, and what they play next."
        ),
    ),
    "lead": Chapter(
        _("Keeping the lead"),
        _(
            "Whoever leads chooses the kind of play. Lead what can't be answered, or what you can "
            "win back, and save your one hopeless card for last."
        ),
    ),
    "split": Chapter(
        _("Splitting a pair"),
        _(
            "A pair is also two singles, and a trio is a pair and a single. Break them up when the "
            "other hand is strong in pairs, or must break its own to follow."
        ),
        (Theme.SPLITS,),
    ),
    "sacrifice": Chapter(
        _("A sacrifice"),
        _(
            "A low card lets the other hand shed a low card. Give up a good one instead, to draw "
            "out their best, and what you have left becomes the highest."
        ),
        (Theme.SACRIFICES,),
    ),
    "bomb": Chapter(
        _("When to bomb"),
        _(
            "A bomb buys one lead, so spend it when that lead wins the game. Sometimes its cards "
            "are worth more apart."
        ),
        (Theme.BREAKS_BOMB, Theme.HOLDS_BOMB, Theme.BOMBS_AT_ONCE),
    ),
    "partner": Chapter(
        _("Feeding a partner"),
        _(
            "You are a peasant, and win if your partner goes out. Lead what your partner needs and "
            "the landlord can't use, even if it ruins your own hand."
        ),
    ),
    "landlord": Chapter(
        _("One against two"),
        _(
            "You are the landlord, and the peasants work together perfectly. Find out which of "
            "them is the threat, and keep the lead from both that one and whoever can feed them."
        ),
    ),
    "expert": Chapter(
        _("For experts"),
        _(
            "Long hands, with every idea at once and several traps on the way. Work backwards from "
            "the last trick, and remember that passing is a move too."
        ),
    ),
}
