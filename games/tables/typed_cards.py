"""Reads the cards that a player types into a field, and words why some text is refused."""

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.engine.cards import RANKS, Ranks
from games.engine.typed_hands import Problem, UnreadableHandError, read_hand

from .display.wording import rank_name

_PROBLEMS = {
    Problem.TOO_LONG: gettext_lazy("Write a hand in at most %(most)s characters."),
    Problem.NOT_A_CARD: gettext_lazy("“%(text)s” is not a card."),
    Problem.NO_ONE: gettext_lazy("There is no 1. Write A for an ace, and 10 for a ten."),
    Problem.CARD_MISSING: gettext_lazy("A card is missing beside “%(text)s”."),
    Problem.WHICH_JOKER: gettext_lazy("Say which joker it is: small joker (B) or big joker (R)."),
    Problem.DIAMOND_OR_JOKER: gettext_lazy(
        "“%(text)s” could mean a diamond, or “%(other)s”. Write “%(one)s” or “%(other)s”."
    ),
    Problem.TWO_MEANINGS: gettext_lazy(
        "“%(text)s” could mean “%(one)s” or “%(other)s”. Write out the one that you mean."
    ),
}


def read_cards(text: str) -> Ranks:
    """Return the ranks that the text names, or raise ValidationError with the cause."""
    try:
        return read_hand(text)
    except UnreadableHandError as error:
        meanings = {
            name: as_typed(str(error.facts[name])) for name in error.facts.keys() & {"one", "other"}
        }
        raise forms.ValidationError(
            str(_PROBLEMS[error.problem]) % (error.facts | meanings)
        ) from None


def as_typed(ranks: Ranks) -> str:
    """Return ranks as the keypad would type them."""
    return " ".join(map(rank_name, ranks))


def keys() -> list[str]:
    """Return what the keypad's keys type."""
    return list(map(rank_name, RANKS))


def problems_of(form: forms.BaseForm) -> list[str]:
    """Return a form's errors as sentences, each after the name of its field."""
    told = _("%(field)s: %(problem)s")
    return [
        *(told % {"field": field.label, "problem": one} for field in form for one in field.errors),
        *map(str, form.non_field_errors()),
    ]
