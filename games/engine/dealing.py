"""Deal the cards by a shuffle that anyone can repeat from its seeds (docs/formats.md)."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256

from .cards import BOTTOM_SIZE, DECK, HAND_SIZE, RANKS, SEATS, SUITED_RANKS, Card, Cards, arranged
from .errors import MalformedError
from .rules import Rules

CLUMPING = 3  # in 不洗牌, how much more a card's rank decides its place than the card itself


@dataclass(frozen=True, slots=True)
class Deal:
    hands: tuple[Cards, ...]
    bottom: Cards
    first: int
    has_bidding: bool = True  # without, the first seat is the landlord
    wild: str = ""  # the wild rank, under that rule. It is secret until there is a landlord.

    def __post_init__(self) -> None:
        if [len(hand) for hand in self.hands] != [HAND_SIZE] * 3 or len(self.bottom) != BOTTOM_SIZE:
            raise MalformedError("a deal is three hands of 17 cards and a bottom of 3")
        if missing := set(DECK).difference(*self.hands, self.bottom):
            raise MalformedError(f"a card is dealt twice, and {min(missing)} not at all")
        if self.first not in SEATS:
            raise MalformedError("the first bidder must be seat 0, 1 or 2")

    @classmethod
    def from_deck(
        cls, deck: Sequence[Card], first: int, has_bidding: bool = True, wild: str = ""
    ) -> "Deal":
        hands = tuple(arranged(deck[seat * HAND_SIZE : (seat + 1) * HAND_SIZE]) for seat in SEATS)
        return cls(hands, arranged(deck[3 * HAND_SIZE :]), first, has_bidding, wild)

    @property
    def deck(self) -> Cards:
        return tuple(card for cards in (*self.hands, self.bottom) for card in cards)


def commitment(server_seed: str) -> str:
    """Return the hash that the server shows before anyone else adds a seed."""
    return _digest(server_seed)


@dataclass(frozen=True, slots=True)
class Shuffle:
    server_seed: str
    client_seeds: tuple[str, ...]
    redeals: int = 0  # how many deals before this one were passed out

    def deal(self, rules: Rules) -> Deal:
        prefix = f"{self.server_seed}:{','.join(self.client_seeds)}:{self.redeals}:"

        def number(name: str) -> int:
            return int(_digest(prefix + name), 16)

        if rules.clumped:
            pulls = {rank: CLUMPING * number(f"rank {rank}") for rank in RANKS}
            deck = sorted(DECK, key=lambda card: number(card) + pulls[card[0]])
            cut = number("cut") % len(DECK)  # or the middle seat would get the best-mixed cards
            deck = deck[cut:] + deck[:cut]
        else:
            deck = sorted(DECK, key=number)
        wild = SUITED_RANKS[number("wild") % len(SUITED_RANKS)] if rules.wild else ""
        return Deal.from_deck(deck, number("first") % 3, wild=wild)


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()
