"""Serves the help page, and the kinds of play that a table shows."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.guests import known_user
from games.engine.cards import Cards, parse_cards, ranks_of
from games.engine.judging import classify
from games.engine.moves import Lay
from games.models import Game
from games.tables.display import wording
from games.tables.kinds import KINDS


@never_cache
def help_page(request: HttpRequest) -> HttpResponse:
    """Render the help, with a way back to the table that it was opened from, or to the latest."""
    under_way = list(Game.objects.under_way_for(known_user(request)).filter(kind__in=KINDS))
    under_way.sort(key=lambda game: game.slug != request.GET.get("game"))
    game = next(iter(under_way), None)
    context = {
        "table_url": game and game.get_absolute_url(),
        "examples": examples(),
        "wild_examples": wild_examples(),
    }
    return render(request, "help/help.html", context)


def plays(request: HttpRequest) -> HttpResponse:
    """Render every kind of play as cards, for the table's dialog."""
    context = {
        "ranks": parse_cards("R B 2s Ah Kc Qd Js Th 9c 8d 7s 6h 5c 4d 3s"),
        "examples": examples(),
        "wild_examples": "wild" in request.GET and wild_examples(),
    }
    return render(request, "help/at_table.html", context)


def examples() -> list[tuple[str, str, Cards]]:
    """Return a name, a note and cards for each kind of play. The engine supplies the names."""
    notes = {
        "Kh": "",
        "9s 9d": "",
        "Qs Qh Qc": "",
        "8s 8h 8d 4c": "",
        "Js Jh Jc 5h 5c": "",
        "9h 8s 7d 6c 5h": _("5 or more in a row"),
        "Ts Th 9c 9d 8s 8h": _("3 or more pairs in a row"),
        "7s 7h 7c 6s 6h 6d": _("2 or more trios in a row"),
        "Qs Qh Qd Js Jc Jd 6h 3s": _("one card for each trio"),
        "5s 5h 5c 4h 4c 4d 9s 9h 7c 7d": _("one pair for each trio"),
        "6s 6h 6c 6d 9h 3c": _("not a bomb"),
        "Ts Th Tc Td 7s 7h 4c 4d": _("not a bomb"),
        "As Ah Ac Ad": _("beats all but a higher bomb or the rocket"),
        "R B": _("beats everything"),
    }
    rows = []
    for text, note in notes.items():
        cards = parse_cards(text)
        rows.append((str(wording.KIND_NAMES[classify(ranks_of(cards)).kind]), note, cards))
    return rows


def wild_examples(wild: str = "7") -> list[tuple[str, str, wording.Faces]]:
    """Return the same for plays with wilds, ending with the bombs from low to high."""
    notes = {
        "9s 7h=99": "",
        "7c 7h 6d 5s 4s=45678": _("or 3 to 7, as you choose"),
        "Ks Kh Kd 7h=KKKK": _("one to three wilds; the lowest bomb"),
        "3s 3h 3c 3d": _("no wilds; beats any soft bomb"),
        "7s 7h 7c 7d": _("beats all but the rocket"),
    }
    rows = []
    for text, note in notes.items():
        move = Lay.parse(text)
        play = classify(ranks_of(move.cards), wild, move.reading)
        rows.append((wording.kind_name(play, wild), note, wording.as_laid(move.cards, play, wild)))
    return rows
