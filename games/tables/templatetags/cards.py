"""Draws cards as HTML. A table redraws them all the time, so each is rendered once a language."""

from collections.abc import Iterable
from functools import cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, gettext, pgettext

from games.engine.cards import RANKS, Cards, Ranks

from ..display.wording import Faces, card_name, rank_name

register = template.Library()
register.filter(rank_name)


@register.filter
def faces(cards: Iterable[str]) -> SafeString:
    language = get_language()
    return mark_safe("".join(_card("card", card, language) for card in cards))


@register.simple_tag
def hand(cards: Faces, fresh: Cards) -> SafeString:
    """Return a hand as buttons, with the `fresh` bottom cards marked."""
    language = get_language()
    return mark_safe(
        "".join(_card("held_card", card, language, card[:2] in fresh) for card in cards)
    )


def counter_cells(unseen: Ranks, wild: str) -> str:
    """Return the counter's cells from high to low, with the wild rank's first."""
    language, ranks = get_language(), wild + RANKS[::-1].replace(wild, "")
    return "".join([_cell(rank, unseen.count(rank), language, rank == wild) for rank in ranks])


@register.filter
def signed(number: int) -> str:
    return f"{number:+}" if number else "0"


@cache
def _card(template_name: str, face: str, language: str, is_fresh: bool = False) -> str:
    card, _equals, stands_for = face.partition("=")
    corners = {"B": pgettext("corner of a card", "☆"), "R": pgettext("corner of a card", "★")}
    corner = corners.get(card) or rank_name(stands_for or card[0])
    name = card_name(card)
    if stands_for == card[0]:
        name = gettext("%(card)s, wild") % {"card": name}
    elif stands_for:
        name = gettext("%(card)s, wild, as %(rank)s") % {"card": name, "rank": corner}
    context = {"card": card, "as": stands_for, "corner": corner, "name": name, "fresh": is_fresh}
    return render_to_string(f"tables/{template_name}.html", context).strip()


@cache
def _cell(rank: str, count: int, language: str, is_wild: bool) -> str:
    context = {"rank": rank, "name": rank_name(rank), "count": count, "is_wild": is_wild}
    return render_to_string("tables/counter_cell.html", context).strip()
