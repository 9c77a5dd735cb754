"""Hands as people type them."""

import re
import unicodedata
from urllib.parse import urlencode

from django.core.exceptions import ValidationError
from django.urls import reverse
from django.utils.translation import gettext as _

from games.engine.cards import RANKS, Ranks, ranks_of
from games.engine.endgame import MOST_CARDS, OpenPosition

FIELDS = ("mine", "next", "last")  # of the form, in the order of play
ONE_ON_ONE = "two"  # its choice of sides, where otherwise it names the landlord's field

_SPELLINGS = {
    **dict.fromkeys(["10", "0", "十"], "T"),
    **dict.fromkeys(["小王", "小鬼", "SMALLJOKER", "BLACKJOKER"], "B"),
    **dict.fromkeys(["大王", "大鬼", "BIGJOKER", "REDJOKER"], "R"),
    **dict.fromkeys(["大小王", "王炸", "双王", "雙王"], "BR"),
    **dict(zip("二三四五六七八九勾圈尖", "23456789JQA", strict=True)),
    **{rank: rank for rank in RANKS},
}
_CARD = re.compile("|".join([*sorted(_SPELLINGS, key=len, reverse=True), "."]))
_FILLER = re.compile(r"[\s,.;、。/♠♥♣♦\u200b\ufe0f\ufeff]")


def read_hand(text: str) -> Ranks:
    """Raises ValidationError with the cause."""
    plain = _FILLER.sub("", unicodedata.normalize("NFKC", text).upper())
    cards = _CARD.findall(plain)
    for card in cards:
        if card == "1":
            raise ValidationError(_("There is no 1. Write A for an ace, and 10 for a ten."))
        if card in "王鬼" or (card == "O" and "JOKER" in plain):
            raise ValidationError(_("Say which joker it is: small joker (B) or big joker (R)."))
        if card not in _SPELLINGS:
            raise ValidationError(_("“%(text)s” is not a card.") % {"text": card})
    hand = ranks_of("".join(_SPELLINGS[card] for card in cards))
    if not hand:
        raise ValidationError(_("This hand has no cards."))
    if len(hand) > MOST_CARDS:
        message = _("This hand has %(cards)s cards, and can have at most %(most)s.")
        raise ValidationError(message % {"cards": len(hand), "most": MOST_CARDS})
    return hand


def own_address(position: OpenPosition) -> str:
    """Of the page that solves this position."""
    sides = FIELDS[position.landlord] if len(position.hands) == 3 else ONE_ON_ONE
    hands = dict(zip(FIELDS, position.hands, strict=False))
    return f"{reverse('own_puzzle')}?{urlencode({'sides': sides, **hands})}"
