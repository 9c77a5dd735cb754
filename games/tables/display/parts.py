"""Defines the parts of a page that the server replaces. Each is sent only when it differs."""

from collections.abc import Hashable
from functools import lru_cache
from html import escape
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language


class Drawing(NamedTuple):
    """A drawing is a template in templates/tables/parts, with the context that fills it."""

    template: str
    context: tuple[tuple[str, Hashable], ...]

    @property
    def html(self) -> SafeString:
        return _render(self, get_language())


class Facts(NamedTuple):
    """Facts are data attributes for scripts and style sheets. A false one is left out."""

    values: tuple[tuple[str, object], ...]

    @property
    def html(self) -> SafeString:
        attributes = (
            f''' data-{name.replace("_", "-")}="{"" if value is True else escape(str(value))}"'''
            for name, value in self.values
            if value is not False
        )
        return mark_safe(f"<span{''.join(attributes)}></span>")


Part = Drawing | Facts


def part(template: str, **context: Hashable) -> Part:
    return Drawing(template, tuple(context.items()))


def facts(**values: object) -> Part:
    return Facts(tuple(values.items()))


def swap(target: str, content: Part | str) -> str:
    """Return a fragment that has htmx put a part, or HTML, into the element with this id."""
    html = content if isinstance(content, str) else content.html
    return f'<div id="{target}" hx-swap-oob="innerHTML">{html}</div>'


@lru_cache(maxsize=4096)
def _render(drawing: Drawing, language: str) -> SafeString:
    html = render_to_string(f"tables/parts/{drawing.template}.html", dict(drawing.context))
    return mark_safe(html.strip())
