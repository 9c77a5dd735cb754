"""Provides what the pages of all groups show alike: invitations, standings and shared HTML."""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from ddzsite.common.links import link_to


class Row(NamedTuple):
    """One line of the standings that templates/groups/ranking.html shows."""

    rank: int | None
    portrait: str
    name: str
    note: str
    value: str
    tone: str = ""  # "gain" or "loss" colours the value


class SharedHtml:
    """Renders what many members see alike only once a language, for one loaded state."""

    def __init__(self) -> None:
        self._rendered: dict[Hashable, SafeString] = {}

    def render(
        self, template: str, make_context: Callable[[], dict[str, Any]], *facts: Hashable
    ) -> SafeString:
        """Return a template's HTML. `facts` are all that its context differs by among members."""
        if (key := (template, get_language(), *facts)) not in self._rendered:
            self._rendered[key] = mark_safe(render_to_string(template, make_context()))
        return self._rendered[key]


def preview(request: HttpRequest, title: str, summary: str, path: str) -> dict[str, Any]:
    """Return the context of link.html and preview.html, for the invitation at a path."""
    picture = link_to(request, static("art/icon-512.png")).url
    return {"link": link_to(request, path), "title": title, "summary": summary, "picture": picture}
