"""Names plays as people do in a sentence."""

import re

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.engine.cards import Ranks, without
from games.engine.plays import PASS, Grade, Kind, Play
from games.engine.position import PlayPosition

from .wording import KIND_NAMES, kind_name, rank_name

_HAN_MEETS_LATIN = re.compile(r"(?<=[一-鿿])(?=[0-9A-Z])|(?<=[0-9A-Z%])(?=[一-鿿])")


def spaced(text: str) -> str:
    """Return the text with spaces between its Chinese characters and its figures or letters."""
    return _HAN_MEETS_LATIN.sub(" ", text)


def sentence(text: str) -> str:
    return spaced(text[:1].upper() + text[1:])


def cards_name(ranks: Ranks) -> str:
    """Return ranks as a list such as "3, KK, 10 10". Only single letters run together."""
    groups = [[rank_name(rank)] * ranks.count(rank) for rank in dict.fromkeys(ranks)]
    return listed([("" if len(group[0]) == 1 else " ").join(group) for group in groups])


def listed(names: list[str]) -> str:
    return pgettext("between the items of a list", ", ").join(names)


def short_name(play: Play) -> str:
    if play is PASS:
        return str(KIND_NAMES[play.kind])
    body, kickers = _body_name(play), _kickers_name(play)
    if kickers:
        body = _("%(body)s with %(kickers)s") % {"body": body, "kickers": kickers}
    if play.spent != play.ranks and not play.is_bomb:
        wild, stands_for = without(play.spent, play.ranks)[0], without(play.ranks, play.spent)
        facts = {"play": body, "wild": rank_name(wild), "ranks": cards_name(stands_for)}
        body = _("%(play)s (%(wild)s as %(ranks)s)") % facts
    return spaced(body)


def reading_name(play: Play, wild: str) -> str:
    """Return a play's kind and height, which tell it from other readings of the same cards."""
    ends = dict.fromkeys([play.body[0], play.body[-1]])
    height = "–".join(map(rank_name, ends))
    return _("%(kind)s: %(height)s") % {"kind": kind_name(play, wild), "height": height}


def _kickers_name(play: Play) -> str:
    kickers = without(play.ranks, play.body)
    if play.kind in (Kind.TRIO_PAIR, Kind.PLANE_PAIRS, Kind.FOUR_PAIRS):
        return listed([_("pair of %(low)ss") % {"low": rank_name(rank)} for rank in kickers[::2]])
    if play.kind is Kind.FOUR_SINGLES and kickers[0] == kickers[1]:
        return _("pair of %(low)ss") % {"low": rank_name(kickers[0])}
    return listed([rank_name(rank) for rank in kickers])


def _body_name(play: Play) -> str:
    ends = {"low": rank_name(play.body[0]), "high": rank_name(play.body[-1])}
    match play.kind:
        case Kind.PAIR:
            return _("pair of %(low)ss") % ends
        case Kind.STRAIGHT:
            return _("straight %(low)s–%(high)s") % ends
        case Kind.PAIR_RUN:
            return _("pairs %(low)s–%(high)s") % ends
        case Kind.PLANE | Kind.PLANE_SINGLES | Kind.PLANE_PAIRS:
            return _("airplane %(low)s–%(high)s") % ends
        case Kind.TRIO | Kind.TRIO_SINGLE | Kind.TRIO_PAIR:
            return _("three %(low)ss") % ends
        case Kind.FOUR_SINGLES | Kind.FOUR_PAIRS:
            return _("four %(low)ss") % ends
        case Kind.BOMB if play.grade is Grade.SOFT_BOMB:
            return _("soft bomb of %(low)ss") % ends
        case Kind.BOMB if play.grade is Grade.WILD_BOMB:
            return _("wild bomb")
        case Kind.BOMB:
            return _("bomb of %(low)ss") % ends
        case Kind.ROCKET:
            return pgettext("in a sentence", "rocket")
    return ends["low"]


def rival_name(position: PlayPosition, seat: int) -> str:
    if seat == position.landlord:
        return _("the landlord")
    return _("the next player") if seat == (position.seat + 1) % 3 else _("the player before you")
