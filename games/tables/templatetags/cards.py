from collections.abc import Iterable
from functools import cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from games.engine.cards import RANKS, Card, Cards

from ..display import cards as html
from ..display.wording import rank_name

register = template.Library()


@register.filter
def faces(cards: Iterable[Card]) -> SafeString:
    return html.cards_html(cards)


@register.simple_tag
def hand(cards: Cards, fresh: Cards, playable: bool) -> SafeString:
    return html.hand_html(cards, fresh=fresh, playable=playable)


@register.filter
def counter_cells(counts: tuple[int, ...]) -> SafeString:
    language = get_language()
    cells = [_cell(rank, count, language) for rank, count in zip(RANKS, counts, strict=True)]
    return mark_safe("".join(reversed(cells)))


@cache
def _cell(rank: str, count: int, language: str) -> str:
    context = {"rank": rank, "name": rank_name(rank), "count": count}
    return render_to_string("tables/counter_cell.html", context).strip()


@register.filter
def signed(number: int) -> str:
    return f"{number:+}" if number else "0"
