"""Defines the parts of a page that the server replaces. Each is sent only when it differs."""

from collections.abc import Hashable
from functools import lru_cache
from html import escape
from itertools import starmap
from typing import Any, NamedTuple

from django.template import Context, Engine
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language


class Drawing(NamedTuple):
    """A drawing is a template in templates/tables/parts, with the context that fills it."""

    template: str
    context: tuple[tuple[str, Hashable], ...]
    # HTML for the template's <!--filling-->: what changes on most moves, so the rest stays cached.
    filling: str = ""

    @property
    def html(self) -> SafeString:
        rendered = _render(self.template, self.context, get_language())
        return mark_safe(rendered.replace("<!--filling-->", self.filling))


class Facts(NamedTuple):
    """Facts are data attributes for scripts and style sheets. A false one is left out."""

    values: tuple[tuple[str, Hashable], ...]

    @property
    def html(self) -> SafeString:
        return mark_safe(f"<span{''.join(starmap(_attribute, self.values))}></span>")


Part = Drawing | Facts


def part(template: str, filling: str = "", **context: Hashable) -> Part:
    return Drawing(template, tuple(context.items()), filling)


def facts(**values: Any) -> Part:
    return Facts(tuple(values.items()))


def swap(target: str, content: Part | str) -> str:
    """Return a fragment that has htmx put a part, or HTML, into the element with this id."""
    html = content if isinstance(content, str) else content.html
    return f'<div id="{target}" hx-swap-oob="innerHTML">{html}</div>'


@lru_cache(maxsize=4096, typed=True)
def _attribute(name: str, value: Hashable) -> str:
    if value is False:
        return ""
    return f''' data-{name.replace("_", "-")}="{"" if value is True else escape(str(value))}"'''


@lru_cache(maxsize=8192)
def _render(template: str, context: tuple[tuple[str, Hashable], ...], language: str) -> str:
    compiled = Engine.get_default().get_template(f"tables/parts/{template}.html")
    return compiled.render(Context(dict(context), use_l10n=False)).strip()
