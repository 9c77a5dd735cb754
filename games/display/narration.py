"""What the table says: whose turn it is, and what has just happened."""

from typing import NamedTuple

from django.utils import translation
from django.utils.translation import gettext as _

from games.engine.plays import PASS
from games.engine.state import Phase
from games.engine.view import View

from .people import Profile
from .wording import bids_made, play_name, spoken_play


class LastMove(NamedTuple):
    cue: str  # names a sound
    news: str = ""  # for a screen reader
    speech: str = ""  # as it is called out at a table


def last_move(view: View, profiles: list[Profile]) -> LastMove:
    if view.turns:
        told = _last_play(view, profiles)
    elif view.auction.bids:
        told = _last_bid(view, profiles)
    else:
        return LastMove("deal")
    if view.settlement:
        return told._replace(cue="win" if view.settlement.scores[view.seat] > 0 else "loss")
    return told


def _last_play(view: View, profiles: list[Profile]) -> LastMove:
    seat, _cards, play = view.turns[-1]
    told = {"name": profiles[seat].name, "move": play_name(play), "left": view.cards_left[seat]}
    cue = "pass" if play is PASS else "bomb" if play.is_bomb else "play"
    return LastMove(cue, _("%(name)s: %(move)s. Cards left: %(left)s.") % told, spoken_play(play))


def _last_bid(view: View, profiles: list[Profile]) -> LastMove:
    seat, move = bids_made(view.auction)[-1]
    news = _("%(name)s: %(move)s.") % {"name": profiles[seat].name, "move": move}
    if view.landlord is not None:
        news += " " + _("%(name)s is the landlord.") % {"name": profiles[view.landlord].name}
    with translation.override("zh-hans"):
        return LastMove("bid", news, bids_made(view.auction)[-1][1])


def prompt(view: View, profiles: list[Profile], *, following: bool, stuck: bool) -> str:
    if view.turn is None:
        return ""
    if view.turn != view.seat:
        return _("Waiting for %(name)s…") % {"name": profiles[view.turn].name[:11]}
    if view.phase is Phase.BIDDING:
        return _("Your turn to bid")
    if stuck:
        return _("Nothing in your hand beats this")
    return _("Your turn") if following else _("Your lead: play anything")
