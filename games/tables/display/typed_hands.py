"""Why a typed hand is refused, in the player's language."""

from django.utils.translation import gettext_lazy as _

from games.engine.typed_hands import Problem, UnreadableHandError

from .wording import rank_name

_PROBLEMS = {
    Problem.TOO_LONG: _("Write a hand in at most %(most)s characters."),
    Problem.NOT_A_CARD: _("“%(text)s” is not a card."),
    Problem.NO_ONE: _("There is no 1. Write A for an ace, and 10 for a ten."),
    Problem.CARD_MISSING: _("A card is missing beside “%(text)s”."),
    Problem.WHICH_JOKER: _("Say which joker it is: small joker (B) or big joker (R)."),
    Problem.DIAMOND_OR_JOKER: _(
        "“%(text)s” could mean a diamond, or “%(other)s”. Write “%(one)s” or “%(other)s”."
    ),
    Problem.TWO_MEANINGS: _(
        "“%(text)s” could mean “%(one)s” or “%(other)s”. Write out the one that you mean."
    ),
}


def explain(error: UnreadableHandError) -> str:
    """Return the refusal as a sentence for the player."""
    meanings = {
        name: " ".join(map(rank_name, str(error.facts[name])))
        for name in error.facts.keys() & {"one", "other"}
    }
    return str(_PROBLEMS[error.problem]) % (error.facts | meanings)
