"""Finds deals that skill decides. It uses no Django, as its games run in the bots' workers."""

from collections.abc import Sequence
from random import Random

from games.bots.bot import Level, as_move
from games.bots.levels import load_bot
from games.bots.novice import high_card_count
from games.bots.planner import plays_needed
from games.engine.cards import DECK, SEATS, Cards, ranks_of
from games.engine.dealing import Deal
from games.engine.rules import Rules
from games.engine.scoring import settle
from games.engine.state import State
from games.engine.view import View

LANDLORDS = {1: 0, 2: 2, 3: 0, 4: 1, 5: 0}  # by the deal's number. The player has seat 0.
RULES = Rules(base=10)
# The player's level, the others', and whether the player must win. None of them searches.
TEST_GAMES = (
    (Level.MASTER, Level.MASTER, True),
    (Level.NOVICE, Level.MASTER, False),
    (Level.REGULAR, Level.REGULAR, True),
    (Level.NOVICE, Level.REGULAR, False),
)


def candidate(number: int, rng: Random) -> Deal:
    """Return a shuffled deal in which the landlord has the hand that would most likely have bid."""
    dealt = Deal.from_deck(rng.sample(DECK, len(DECK)), first=0)
    turned = max(SEATS, key=lambda seat: _strength(dealt.hands[seat])) - LANDLORDS[number]
    hands = tuple(dealt.hands[(seat + turned) % 3] for seat in SEATS)
    return Deal(hands, dealt.bottom, LANDLORDS[number], has_bidding=False)


def is_decided_by_skill(deal: Deal) -> bool:
    """Return whether good play wins the player's seat twice, and poor play loses it twice."""
    return all(_wins(deal, (own, others, others)) == must for own, others, must in TEST_GAMES)


def _strength(hand: Cards) -> int:
    return high_card_count(ranks_of(hand)) - plays_needed(ranks_of(hand))


def _wins(deal: Deal, levels: Sequence[Level]) -> bool:
    state, rng = State.start(deal, RULES), Random(0)
    while (seat := state.turn) is not None:
        view = View.of(state, seat)
        choice = load_bot(levels[seat]).choose(view.position, rng, effort=0)
        state = state.apply(seat, as_move(choice, view, rng))
    settlement = settle(state)
    return settlement is not None and settlement.scores[0] > 0
