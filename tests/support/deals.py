"""Deals, games and positions made to order."""

from dataclasses import asdict
from random import Random

from games.engine.bidding import Mode
from games.engine.cards import DECK, SEATS, SUITED_RANKS, arranged, pick
from games.engine.dealing import Deal, Shuffle
from games.engine.judging import split_reading
from games.engine.moves import Bid, Double, Lay
from games.engine.rules import Rules
from games.engine.state import Phase, State
from games.engine.view import View


def deal_of(*hands, bottom="", first=0, wild=""):
    """A deal whose hands hold these ranks, filled up with other cards."""
    rest = Random(0).sample(DECK, len(DECK))
    piles = []
    for ranks in (*hands, *[""] * (3 - len(hands)), bottom):
        piles.append(pick(tuple(rest), ranks))
        assert len(piles[-1]) == len(ranks), f"the deck has no {ranks} left"
        rest = [card for card in rest if card not in piles[-1]]
    deck = []
    for pile, size in zip(piles, (17, 17, 17, 3), strict=True):
        deck += [*pile, *(rest.pop() for _ in range(size - len(pile)))]
    return Deal.from_deck(deck, first, wild=wild)


def scripted(state, script):
    """Each step of a script is a bid, a factor or a play's ranks. Yields (seat, move, state)."""
    for step in script:
        seat = state.turn
        if isinstance(step, str):
            ranks, reading = split_reading(step)
            move = Lay(pick(state.hands[seat], ranks), reading)
        else:
            move = Double(step) if state.phase is Phase.DOUBLING else Bid(step)
        state = state.apply(seat, move)
        yield seat, move, state


def played(deal, *script, **rules):
    state = State.start(deal, Rules(**{"base": 10, "wild": bool(deal.wild)} | rules))
    return [state, *(after for _, _, after in scripted(state, script))][-1]


def random_move(state, rng):
    if state.phase is Phase.BIDDING:
        return Bid(rng.choice(state.auction.open_bids))
    if state.phase is Phase.DOUBLING:
        return Double(rng.choice(state.doubling.open_factors))
    play = rng.choice(state.legal_plays())
    return Lay.of(pick(state.hands[state.turn], play.spent), play)


def random_game(seed, **house_rules):
    """Every state of a whole game of random moves."""
    rng = Random(seed)
    while True:
        deal = Deal.from_deck(rng.sample(DECK, len(DECK)), rng.randrange(3))
        rules = Rules(rng.choice(list(Mode)), 10, **house_rules)
        if rules.clumped or rules.wild:
            deal = Shuffle(str(rng.random()), ()).deal(rules)
        states = [State.start(deal, rules)]
        while (state := states[-1]).turn is not None:
            states.append(state.apply(state.turn, random_move(state, rng)))
        if state.phase is Phase.FINISHED:
            return states


def with_hidden_cards_reshuffled(state, seat, rng):
    """The same game so far, from a deal that differs only in cards that `seat` has not seen."""
    shown = {card for turn in state.turns for card in turn.cards}
    shown |= set() if seat is None else set(state.deal.hands[seat])
    view = View.of(state, seat)
    shown |= {*view.bottom, *view.open_hand}
    hidden = [card for card in DECK if card not in shown]
    swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
    hands = [arranged(swap.get(card, card) for card in state.deal.hands[s]) for s in SEATS]
    bottom = arranged(swap.get(card, card) for card in state.deal.bottom)
    wild = state.wild or (rng.choice(SUITED_RANKS) if state.rules.wild else "")
    other = played(
        Deal(tuple(hands), bottom, state.deal.first, wild=wild),
        *state.auction.bids,
        *(state.doubling.doubles if state.doubling else ()),
        **asdict(state.rules),
    )
    for turn in state.turns:
        other = other.apply(turn.seat, Lay.of(turn.cards, turn.play))
    return other


# Seat 0 can win by one 20-card play, or by a bomb and two more.
ONE_PLAY = deal_of("33344455566677789", bottom="TJQ")
BOMB_AND_RUN = deal_of("3456789TJQKA2222B", "33344455566677788", bottom="RAA")
# A deal and a script: seat 2 is left with one card, and seat 0 could beat its king.
PARTNER_IS_WINNING = (
    deal_of("A2", "3", "3456789TJQK4567KA", first=1),
    *(3, "3", "A", "", "", "3456789TJQ", "", ""),
    *("4", "", "", "5", "", "", "6", "", "", "7", "", "", "K"),
)
