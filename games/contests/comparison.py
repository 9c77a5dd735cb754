"""Compares what everyone did with a deal's cards, and finds where their plays first parted."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.engine.cards import ranks_of
from games.engine.judging import classify
from games.engine.moves import Bid, Double, Lay, Move
from games.engine.state import State
from games.models import Action, Game
from games.tables.display.names import short_name
from games.tables.display.wording import FACTORS, bid_name
from games.tables.log import decode

from .models import ContestDeal, Entrant
from .results import Hand, Results, percent

Log = list[tuple[str, str]]  # each move's verb and value


class Parting(NamedTuple):
    """The first move in which a game differs from the one that it is set beside."""

    step: int  # how many moves the two have in common
    who: str
    made: str
    instead_of: str


class Row(NamedTuple):
    hand: Hand
    entrant: Entrant | None  # none for `master`
    points: str
    landlord: int | None
    is_reference: bool  # the others with these cards are set beside it
    parting: Parting | None


def compare(results: Results, deal: ContestDeal, viewer: Entrant | None) -> dict[int, list[Row]]:
    """Return the rows of an open deal by seat, the viewer's seat first and the best row first.

    Each game is set beside the viewer's own or, in a seat that they didn't hold, beside the best.
    """
    points, logs = results.points(deal.number), _logs(deal)
    landlords = dict(Game.objects.filter(shared_deal=deal.shared).values_list("slug", "landlord"))
    finished = [one for one in results.hands if one.number == deal.number and one.score is not None]
    own = next((hand for hand in finished if viewer and hand.entrant_id == viewer.pk), None)
    hands = sorted(
        dict.fromkeys([*finished, *points]), key=lambda one: -points.get(one, Fraction())
    )
    rows = {}
    for seat in sorted({one.seat for one in hands}, key=lambda s: (not own or s != own.seat, s)):
        same_cards = [hand for hand in hands if hand.seat == seat]
        reference = own if own and own.seat == seat else same_cards[0]
        states = _states(deal, logs[reference.game])
        rows[seat] = [
            Row(
                hand,
                results.entrants.get(hand.entrant_id or 0),
                percent(points[hand]) if hand in points else "",
                landlords[hand.game],
                hand == reference,
                _first_parting(states, logs[reference.game], logs[hand.game], seat),
            )
            for hand in same_cards
        ]
    return rows


def _first_parting(
    states: Sequence[State], reference: Log, other: Log, seat: int
) -> Parting | None:
    """Return where a log leaves the reference, whose `states` are given. Suits don't count."""
    for step, (state, ours, theirs) in enumerate(zip(states, reference, other, strict=False)):
        if ours != theirs and _without_suits(decode(*ours)) != _without_suits(decode(*theirs)):
            made, instead_of = _name(decode(*theirs), state), _name(decode(*ours), state)
            who = _("this hand"), _("the next player"), _("the player before")
            return Parting(step, who[((state.turn or 0) - seat) % len(who)], made, instead_of)
    return None


def _logs(deal: ContestDeal) -> dict[str, Log]:
    logs = defaultdict(list)
    moves = Action.objects.filter(game__shared_deal=deal.shared, ply__gt=0)
    for slug, verb, value in moves.values_list("game__slug", "verb", "value"):
        logs[slug].append((verb, value))
    return logs


def _states(deal: ContestDeal, log: Log) -> list[State]:
    """Return the state before each move of a log, and that after the last."""
    states = [State.start(deal.shared.deal, deal.contest.rules)]
    for verb, value in log:
        states.append(states[-1].apply(states[-1].turn or 0, decode(verb, value)))
    return states


def _without_suits(move: Move) -> object:
    if isinstance(move, Lay):
        return ranks_of(move.cards), move.reading or ranks_of(move.cards)
    return move


def _name(move: Move, state: State) -> str:
    if isinstance(move, Bid):
        return bid_name(state.auction.mode, state.auction.bids, move.value)
    if isinstance(move, Double):
        return str(FACTORS[move.factor])
    assert isinstance(move, Lay)
    return short_name(classify(ranks_of(move.cards), state.wild, move.reading))
