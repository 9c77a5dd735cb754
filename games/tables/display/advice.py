"""Works out what the hint line says of a selection, and what 提示 offers."""

from dataclasses import replace

from django.utils.translation import gettext as _

from games.bots.bot import UNPREDICTABLE
from games.engine.cards import Cards, Ranks, arranged, ranks_of
from games.engine.errors import IllegalMoveError, Reason
from games.engine.judging import readings
from games.engine.plays import PASS, Play, legal_plays
from games.engine.state import Phase
from games.engine.view import View

from .names import reading_name, short_name, spaced
from .parts import Part, facts
from .readings import readings_of
from .wording import kind_name, refusal

_PLAYS_THAT_DO_NOT_FIT = (Reason.TOO_LOW, Reason.WRONG_KIND, Reason.WRONG_LENGTH)


def verdict(view: View, ply: int, cards: Cards, *, is_off_script: bool = False) -> Part:
    """Name the selected play, or say why it can't be played and which play within it can."""
    my_turn = view.phase is Phase.PLAYING and view.turn == view.seat
    within: Cards = ()
    try:
        plays = readings_of(view, cards)
    except IllegalMoveError as error:
        text, tone = refusal(error), "bad"
        if error.reason in _PLAYS_THAT_DO_NOT_FIT:
            text = f"{_nearest_kind(view, cards)} · {text}"
        held = tuple(card for card in view.hand if card in cards)
        if inside := _play_within(held, view.to_beat if my_turn else None, view.wild):
            within = replace(view, hand=held).cards_for(inside.spent, UNPREDICTABLE)
            holds = spaced(_("holds %(play)s") % {"play": short_name(inside)})
            text = f"{text} · {holds}"
    else:
        text, tone = _name(plays, view.wild), "good"
        if is_off_script:
            text, tone = f"{text} · " + _("not the play for this step"), "bad"
        elif my_turn:
            text += " · " + (_("Play, then choose") if plays[1:] else _("ready to play"))
    selection = " ".join(cards)
    return facts(
        kind="verdict", ply=ply, cards=selection, text=text, tone=tone, within=" ".join(within)
    )


def _name(plays: list[Play], wild: str) -> str:
    if plays[1:]:
        return _("%(count)s ways to play these") % {"count": len(plays)}
    (play,) = plays
    return reading_name(play, wild) if wild and wild in play.spent else kind_name(play, wild)


def _nearest_kind(view: View, cards: Cards) -> str:
    """Return the kind of play that the cards make: if they can, that of the play to beat."""
    plays, to_beat = readings(ranks_of(cards), view.wild), view.to_beat
    alike = [play for play in plays if to_beat and play.kind is to_beat.kind]
    return kind_name((alike or plays)[0], view.wild)


def _play_within(cards: Cards, to_beat: Play | None, wild: str) -> Play | None:
    """Return the longest legal play among these cards, unless it is a small part.

    Of several, it is the lowest of those that spend the fewest wilds.
    """

    def order(play: Play) -> tuple[int, int, int]:
        return -len(play.ranks), play.spent.count(wild) if wild else 0, play.height

    plays = [play for play in legal_plays(ranks_of(cards), to_beat, wild) if play is not PASS]
    best = min(plays, key=order, default=None)
    if best is None or (to_beat is None and 2 * len(best.ranks) <= len(cards)):
        return None
    return best


def offered_hints(view: View, ply: int, plays: list[Play]) -> Part:
    """Return the hints as selections from the hand. With wilds, each has its best reading."""
    best: dict[Ranks, Play] = {}
    for play in plays:
        if play is not PASS:
            best.setdefault(play.spent, play)
    selections = [arranged(view.cards_for(spent, UNPREDICTABLE), view.wild) for spent in best]
    return facts(
        kind="hints",
        ply=ply,
        cards=",".join(map(" ".join, selections)),
        readings=bool(view.wild) and ",".join(play.ranks for play in best.values()),
        advice=_("Better to pass") if plays[0] is PASS else "",
    )
