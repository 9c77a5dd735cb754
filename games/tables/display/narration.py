"""Puts into words whose turn it is, and what has happened."""

from typing import NamedTuple

from django.utils import translation
from django.utils.translation import gettext as _

from games.engine.bidding import Mode
from games.engine.plays import PASS, Grade, Kind
from games.engine.state import Phase
from games.engine.view import View

from ..occupants import Occupant
from .names import spaced
from .wording import (
    FACTORS,
    KIND_NAMES,
    Faces,
    as_laid,
    bids_made,
    kind_name,
    play_name,
    rank_name,
    spoken_play,
    spoken_wild,
)

# The plays that are celebrated, and as what.
_MOMENTS = {
    Kind.STRAIGHT: Kind.STRAIGHT,
    Kind.PAIR_RUN: Kind.PAIR_RUN,
    Kind.PLANE: Kind.PLANE,
    Kind.PLANE_SINGLES: Kind.PLANE,
    Kind.PLANE_PAIRS: Kind.PLANE,
    Kind.ROCKET: Kind.ROCKET,
}
_BOMB_CUES = {Grade.SOFT_BOMB: "soft_bomb", Grade.HARD_BOMB: "bomb", Grade.WILD_BOMB: "wild_bomb"}


class LastMove(NamedTuple):
    cue: str  # names a sound
    announcement: str = ""  # for a screen reader
    speech: str = ""  # as it is called out at a table
    cue_name: str = ""  # a big moment's, which is shown with an effect
    ending: str = ""  # "win" or "loss"
    spring: str = ""
    spring_name: str = ""


class ListedMove(NamedTuple):
    name: str
    word: str
    cards: Faces = ()
    leads: bool = False  # it opens a trick


def last_move(view: View, occupants: list[Occupant]) -> LastMove:
    if view.turns:
        told = _last_play(view, occupants)
    elif view.auction.bids or (view.doubling and view.doubling.doubles):
        told = _last_word(view, occupants)
    else:
        return LastMove("deal")
    if (settlement := view.settlement) is None:
        return told
    if view.forfeit is not None:  # the last play has had its moment already
        told = LastMove("pass")
    if view.seat is not None:
        told = told._replace(ending="win" if settlement.scores[view.seat] > 0 else "loss")
    if not settlement.spring:
        return told
    if settlement.landlord_won:
        return told._replace(spring="spring", spring_name=_("Spring!"))
    return told._replace(spring="counter_spring", spring_name=_("Counter-spring!"))


def _last_play(view: View, occupants: list[Occupant]) -> LastMove:
    seat, play = view.turns[-1].seat, view.turns[-1].play
    move, speech = play_name(play, view.wild), spoken_play(play, view.wild)
    if view.wild and (wilds := play.spent.count(view.wild)):
        move = _("%(move)s (wilds: %(count)s)") % {"move": move, "count": wilds}
    told = {"name": occupants[seat].name, "move": move, "left": view.cards_left[seat]}
    announcement = _("%(name)s: %(move)s. Cards left: %(left)s.") % told
    if cue := _BOMB_CUES.get(play.grade):
        return LastMove(cue, announcement, speech, kind_name(play, view.wild))
    if moment := _MOMENTS.get(play.kind):
        return LastMove(moment, announcement, speech, str(KIND_NAMES[moment]))
    return LastMove("pass" if play is PASS else "play", announcement, speech)


def _last_word(view: View, occupants: list[Occupant]) -> LastMove:
    seat, word = _words(view)[-1]
    announcement = _("%(name)s: %(move)s.") % {"name": occupants[seat].name, "move": word}
    if view.landlord is not None and not (view.doubling and view.doubling.doubles):
        announcement += " " + _("%(name)s is the landlord.") % {
            "name": occupants[view.landlord].name
        }
        if view.wild:
            announcement += " " + spaced(_("%(rank)ss are wild") % {"rank": rank_name(view.wild)})
            return LastMove("wild", announcement, spoken_wild(view.wild))
    with translation.override("zh-hans"):
        return LastMove("bid", announcement, _words(view)[-1][1])


def _words(view: View) -> list[tuple[int, str]]:
    """Return each bid and each doubling so far, as its seat and its name."""
    factors = view.doubling.factors if view.doubling else {}
    doubles = [(seat, str(FACTORS[factor])) for seat, factor in factors.items()]
    return bids_made(view.auction) + doubles


def moves_so_far(view: View, occupants: list[Occupant]) -> tuple[ListedMove, ...]:
    moves = [ListedMove(occupants[seat].name, word) for seat, word in _words(view)]
    for seat, cards, play, leads in view.turns:
        word, faces = play_name(play, view.wild), as_laid(cards, play, view.wild)
        moves.append(ListedMove(occupants[seat].name, word, faces, leads))
    return tuple(moves)


def prompt(view: View, occupants: list[Occupant], *, following: bool) -> str:
    if view.turn is not None and view.turn != view.seat:
        return _("Waiting for %(name)s…") % {"name": occupants[view.turn].name[:11]}
    if view.phase is Phase.BIDDING:
        may_rob = view.auction.mode is Mode.ROB and any(view.auction.bids)
        return _("Will you rob?") if may_rob else _("Your turn to bid")
    if view.phase is Phase.DOUBLING:
        return _("Will you raise your stake?")
    if view.must_pass:
        return _("Nothing in your hand beats this")
    return _("Your turn") if following else _("Your lead: play anything")
