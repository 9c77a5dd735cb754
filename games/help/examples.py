"""One of each kind of play, for the help. The engine names them, so none can be wrong."""

from django.utils.translation import gettext as _

from games.engine.cards import Cards, parse_cards, ranks_of
from games.engine.judging import classify
from games.tables.display.wording import KINDS


def examples() -> list[tuple[str, str, Cards]]:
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
    shown = [(parse_cards(text), note) for text, note in notes.items()]
    return [(str(KINDS[classify(ranks_of(cards)).kind]), note, cards) for cards, note in shown]
