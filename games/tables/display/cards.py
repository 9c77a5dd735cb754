"""Cards as HTML. A table redraws them all the time, so each is rendered once a language."""

from collections.abc import Iterable
from functools import cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, pgettext

from games.engine.cards import Card, Cards
from games.engine.plays import Play

from .wording import card_name, rank_name


def cards_html(cards: Iterable[Card]) -> SafeString:
    language = get_language()
    return mark_safe("".join(_render("tables/card.html", card, language) for card in cards))


def hand_html(cards: Cards, *, fresh: Cards, playable: bool) -> SafeString:
    language = get_language()
    return mark_safe(
        "".join(
            _render("tables/held_card.html", card, language, fresh=card in fresh, playable=playable)
            for card in cards
        )
    )


def as_laid(cards: Cards, play: Play) -> Cards:
    """The body first, and then its kickers."""
    return tuple(sorted(cards, key=lambda card: card[0] not in play.body))


@cache
def _render(template: str, card: Card, language: str, **flags: bool) -> str:
    corners = {"B": pgettext("small joker", "JOKER"), "R": pgettext("big joker", "JOKER")}
    corner = corners.get(card) or rank_name(card[0])
    context = {"card": card, "corner": corner, "name": card_name(card), **flags}
    return render_to_string(template, context).strip()
