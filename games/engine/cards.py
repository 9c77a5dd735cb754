"""Read, order and count cards (`3s`, `B`) and rank strings (`3345`), the two notations."""

from collections.abc import Iterable
from typing import TypeAlias

from .errors import MalformedError

Card: TypeAlias = str
Cards: TypeAlias = tuple[Card, ...]
Ranks: TypeAlias = str  # always low to high

RANKS = "3456789TJQKA2BR"
SUITS = "shcd"
JOKERS = "BR"
SUITED_RANKS = RANKS[:13]  # any of them may be wild, and a wild may stand for any of them
RUN_RANKS = RANKS[:12]
DECK: Cards = (*(rank + suit for rank in SUITED_RANKS for suit in SUITS), *JOKERS)
HAND_SIZE = 17
BOTTOM_SIZE = 3
SEATS = (0, 1, 2)

_SHOWN_ORDER = {
    card: place for place, card in enumerate(sorted(DECK, key=lambda card: -RANKS.index(card[0])))
}
_UNIT = {rank: 1 << 4 * index for index, rank in enumerate(RANKS)}
# The spare top bit of each count: it survives a subtraction unless that count runs out.
GUARD = 8 * sum(_UNIT.values())


def parse_cards(text: str) -> Cards:
    cards = tuple(text.split())
    for card in cards:
        if card not in _SHOWN_ORDER:
            raise MalformedError(f"{card[:12]!r} is not a card; cards look like 3s, Th, B and R")
    return cards


def parse_ranks(text: str) -> Ranks:
    for rank in text:
        if rank not in _UNIT:
            raise MalformedError(f"{rank!r} is not a rank; the ranks are {RANKS}")
    return ranks_of(text)


def parse_wild(text: str) -> str:
    if len(text) != 1 or text not in SUITED_RANKS:
        raise MalformedError(f"the wild rank must be one of {SUITED_RANKS}")
    return text


def arranged(cards: Iterable[Card], wild: str = "") -> Cards:
    """Return the cards as a hand is held: wilds, then high to low, and equal ranks as ♠ ♥ ♣ ♦."""
    held = sorted(cards, key=_SHOWN_ORDER.__getitem__)
    return tuple(sorted(held, key=lambda card: card[0] != wild) if wild else held)


def hand_size(*, is_landlord: bool) -> int:
    """Return how many cards a seat holds before its first play."""
    return HAND_SIZE + BOTTOM_SIZE * is_landlord


def ranks_of(cards: Iterable[Card]) -> Ranks:
    return "".join(sorted([card[0] for card in cards], key=_UNIT.__getitem__))


def without(ranks: Ranks, gone: Ranks) -> Ranks:
    """Return `ranks` less `gone`, ignoring any of `gone` that it lacks."""
    for rank in gone:
        ranks = ranks.replace(rank, "", 1)
    return ranks


def pick(hand: Cards, ranks: Ranks) -> Cards:
    """Return cards of these ranks from a hand, taking the rightmost of each rank first."""
    picked = []
    for card in reversed(hand if ranks else ()):
        if card[0] in ranks:
            ranks = ranks.replace(card[0], "", 1)
            picked.append(card)
    return tuple(reversed(picked))


def pack(ranks: Ranks) -> int:
    """Return the ranks as fifteen four-bit counts, so that "holds these" is one subtraction."""
    return sum(map(_UNIT.__getitem__, ranks))


def unpack(packed: int) -> Ranks:
    return "".join(rank * (packed >> 4 * index & 15) for index, rank in enumerate(RANKS))


DECK_RANKS = ranks_of(DECK)
