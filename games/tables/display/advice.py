"""Works out what the hint line says of a selection, and what 提示 offers."""

from dataclasses import replace

from django.utils.translation import gettext as _

from games.bots.bot import UNPREDICTABLE
from games.engine.cards import Cards, ranks_of
from games.engine.errors import IllegalMoveError, Reason
from games.engine.judging import classify, judge
from games.engine.plays import PASS, Play, legal_plays
from games.engine.state import Phase
from games.engine.view import View

from .names import short_name, spaced
from .parts import Part, facts
from .wording import KINDS, refusal

_PLAYS_THAT_DO_NOT_FIT = (Reason.TOO_LOW, Reason.WRONG_KIND, Reason.WRONG_LENGTH)


def verdict(view: View, ply: int, cards: Cards) -> Part:
    """Name the selected play, or say why it can't be played and which play within it can."""
    my_turn = view.phase is Phase.PLAYING and view.turn == view.seat
    to_beat = view.to_beat if my_turn else None
    within: Cards = ()
    try:
        play = judge(ranks_of(cards), to_beat)
    except IllegalMoveError as error:
        text, tone = refusal(error), "bad"
        if error.reason in _PLAYS_THAT_DO_NOT_FIT:
            text = f"{KINDS[classify(ranks_of(cards)).kind]} · {text}"
        held = tuple(card for card in view.hand if card in cards)
        if inside := _play_within(held, to_beat):
            within = replace(view, hand=held).cards_for(inside.ranks, UNPREDICTABLE)
            holds = spaced(_("holds %(play)s") % {"play": short_name(inside)})
            text = f"{text} · {holds}"
    else:
        text, tone = str(KINDS[play.kind]), "good"
        if my_turn:
            text += " · " + _("ready to play")
    selection = " ".join(cards)
    return facts(
        kind="verdict", ply=ply, cards=selection, text=text, tone=tone, within=" ".join(within)
    )


def _play_within(cards: Cards, to_beat: Play | None) -> Play | None:
    """Return the longest, lowest legal play among these cards, unless it is a small part."""
    plays = [play for play in legal_plays(ranks_of(cards), to_beat) if play is not PASS]
    best = min(plays, key=lambda play: (-len(play.ranks), play.height), default=None)
    if best is None or (to_beat is None and 2 * len(best.ranks) <= len(cards)):
        return None
    return best


def offered_hints(view: View, ply: int, plays: list[Play]) -> Part:
    """Return the hints as selections from the hand."""
    selections = [view.cards_for(play.ranks, UNPREDICTABLE) for play in plays if play is not PASS]
    return facts(
        kind="hints",
        ply=ply,
        cards=",".join(map(" ".join, selections)),
        advice=_("Better to pass") if plays[0] is PASS else "",
    )
