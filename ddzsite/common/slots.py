"""Lets a page show what the installed features add to it, without naming them.

The page marks a place with `{% slot "name" %}`, and each feature fills it in its `feature.py`.
"""

from bisect import insort
from collections import defaultdict
from collections.abc import Callable
from operator import itemgetter
from typing import Any

from django.http import HttpRequest
from django.template import Context, Library
from django.utils.safestring import SafeString, mark_safe

ContextMaker = Callable[[HttpRequest], dict[str, Any]]
register = Library()
_slots: defaultdict[str, list[tuple[int, str, ContextMaker | None]]] = defaultdict(list)


def fill_slot(
    name: str, template: str, make_context: ContextMaker | None = None, order: int = 0
) -> None:
    """Add a template to a slot. It gets the page's context, and whatever `make_context` returns."""
    insort(_slots[name], (order, template, make_context), key=itemgetter(0))


@register.simple_tag(takes_context=True)
def slot(context: Context, name: str) -> SafeString:
    """Render a slot's templates, by `order` and then as their features are installed."""
    assert context.template
    parts, request = [], context.get("request")  # an error page has none
    for _order, template, make_context in _slots[name]:
        with context.push(make_context(request) if make_context and request else {}):
            parts.append(context.template.engine.get_template(template).render(context))
    return mark_safe("".join(parts))
