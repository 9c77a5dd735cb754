"""Draws cards as HTML. A table redraws them all the time, so each is rendered once a language."""

from collections.abc import Iterable
from functools import cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, pgettext

from games.engine.cards import RANKS, Card, Cards

from ..display.wording import card_name, rank_name

register = template.Library()


@register.filter
def faces(cards: Iterable[Card]) -> SafeString:
    language = get_language()
    return mark_safe("".join(_card("card", card, language) for card in cards))


@register.simple_tag
def hand(cards: Cards, fresh: Cards) -> SafeString:
    """Return a hand as buttons, with the `fresh` bottom cards marked."""
    language = get_language()
    return mark_safe("".join(_card("held_card", card, language, card in fresh) for card in cards))


@register.filter
def counter_cells(counts: tuple[int, ...]) -> SafeString:
    language = get_language()
    cells = [_cell(rank, count, language) for rank, count in zip(RANKS, counts, strict=True)]
    return mark_safe("".join(reversed(cells)))


@register.filter
def signed(number: int) -> str:
    return f"{number:+}" if number else "0"


@cache
def _card(template_name: str, card: Card, language: str, is_fresh: bool = False) -> str:
    corners = {"B": pgettext("small joker", "JOKER"), "R": pgettext("big joker", "JOKER")}
    corner = corners.get(card) or rank_name(card[0])
    context = {"card": card, "corner": corner, "name": card_name(card), "fresh": is_fresh}
    return render_to_string(f"tables/{template_name}.html", context).strip()


@cache
def _cell(rank: str, count: int, language: str) -> str:
    context = {"rank": rank, "name": rank_name(rank), "count": count}
    return render_to_string("tables/counter_cell.html", context).strip()
