"""Writes out a game for an admin, who may be playing it: until it ends, only public facts show."""

from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.scoring import settle
from games.engine.state import State
from games.models import DEALING_VERBS, Action, Game, Verb
from games.tables.display.settlement import own_sum, spelled_out
from games.tables.display.wording import (
    FACTORS,
    Faces,
    as_laid,
    bids_made,
    card_name,
    kind_name,
    rank_name,
)
from games.tables.kinds import kind_of
from games.tables.log import replay
from games.tables.occupants import occupants_of

_SUIT_SIGNS = str.maketrans({"s": "♠", "h": "♥", "c": "♣", "d": "♦", "T": "10"})


class LogLine(NamedTuple):
    at: datetime
    name: str
    actor: str
    what: str
    details: list[str]
    multiplier: int | None  # where this line changed it


class GameLog(NamedTuple):
    seats: list[tuple[str, str, int | None, str]]  # name, account or bot version, change, its sum
    lines: list[LogLine]
    sum: str
    withheld: str  # why it has no lines


def game_log(game: Game, reader: User | None) -> GameLog:
    seats = list(game.seats.all())
    names = [occupant.name for occupant in occupants_of(seats, game.tier)]
    lines, multiplier = [], 1
    for action, state in replay(game, game.actions.all()):
        what, details = _describe(action, state, names, reveal=game.is_over)
        # An automatic pass, or a move that needed no search, says something about a hand.
        actor = action.get_actor_display() if game.is_over else ""
        if game.is_over and action.effort is not None:
            details.append(_("Under load: %(effort)s%% of its search") % {"effort": action.effort})
        settlement = settle(state)
        now = settlement.multiplier if settlement else state.multiplier
        name = "" if action.verb in DEALING_VERBS else names[action.seat]
        lines.append(
            LogLine(action.at, name, actor, what, details, now if now != multiplier else None)
        )
        multiplier = now
    embargo, rows = kind_of(game).access.embargo(game, reader), []
    for name, seat in zip(names, seats, strict=True):
        holders = " → ".join(filter(None, [str(seat.user or ""), seat.bot]))
        its_sum = own_sum(settlement, seat.index) if settlement else ""
        rows.append((name, holders, seat.change, its_sum))
    share = spelled_out(settlement, state.auction.mode) if settlement else ""
    return GameLog(rows, [] if embargo else lines, share, str(embargo or ""))


def _describe(
    action: Action, state: State, names: list[str], *, reveal: bool
) -> tuple[str, list[str]]:
    bottom = f"{_('Bottom cards')}: {_text(state.deal.bottom)}"
    wild = [f"{_('The wild rank')}: {rank_name(state.wild)}"] if state.wild else []
    if action.verb in DEALING_VERBS:
        hands = [
            f"{name}: {_text(hand)}" for name, hand in zip(names, state.deal.hands, strict=True)
        ]
        if state.is_endgame:
            return _("Deal"), hands
        return _("Deal"), [*hands, bottom] if reveal else [_("Hidden until the game is over")]
    if action.verb == Verb.BID:
        if state.landlord is None:
            return bids_made(state.auction)[-1][1], []
        chosen = _("%(name)s is the landlord.") % {"name": names[state.landlord]}
        return bids_made(state.auction)[-1][1], [chosen, bottom, *wild]
    if action.verb == Verb.DOUBLE:
        return f"{FACTORS[int(action.value)]} ×{action.value}", []
    if action.verb == Verb.LAY:
        turn = state.turns[-1]
        faces = as_laid(turn.cards, turn.play, state.wild) if state.wild else turn.cards
        return kind_name(turn.play, state.wild), [_text(faces)]
    if action.verb == Verb.BACK:
        return _("Take back"), []
    return _("Left the game"), []


def _text(faces: Faces) -> str:
    """Return cards as text such as "♠9 ♥7=9", where a wild has the rank that it stands for."""
    return " ".join(
        (face[1::-1] + face[2:]).translate(_SUIT_SIGNS) if face[1:] else card_name(face)
        for face in faces
    )
