"""Lets a feature change an element of a table's page, without a request from the page."""

from collections.abc import Callable

from django.conf import settings
from django.utils import translation

from ddzsite.common.broadcast import announce_on_commit

from .table import Table


def push_fragment(game_id: int, element_id: str, make_html: Callable[[], str]) -> None:
    """Put HTML into an element for every client of a game, once the transaction commits."""
    html = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            html[language] = str(make_html())
    announce_on_commit(Table.group_of(game_id), type="fragment", target=element_id, html=html)
