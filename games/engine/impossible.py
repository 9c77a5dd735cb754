"""Tell whether any game could lead to a position that someone has described."""

from enum import StrEnum

from .cards import DECK_RANKS, SEATS, Ranks, without
from .errors import MalformedError
from .position import PlayPosition


class Cause(StrEnum):
    """A cause says why a position is impossible. Its value is for programs."""

    GONE_OUT = "a seat has already played all its cards"
    HAND_SIZE = "seat {seat} should hold {cards} cards"
    OVERDRAWN = "more of a rank is held and played than the deck has"
    OPEN_HAND = "the landlord can't hold this open hand"
    BOTTOM = "the landlord can't have had these bottom cards"
    BIDS = "the bids don't choose this landlord"


class ImpossibleError(MalformedError):
    def __init__(self, cause: Cause, **facts: object) -> None:
        super().__init__(cause.format(**facts))
        self.cause = cause
        self.facts = facts


def check_deck(seen: Ranks) -> None:
    """Raise ImpossibleError unless one deck has all of these cards."""
    if extra := without(seen, DECK_RANKS):
        raise ImpossibleError(Cause.OVERDRAWN, rank=extra[0], cards=seen.count(extra[0]))


def check_possible(position: PlayPosition) -> None:
    """Raise ImpossibleError unless some deal fits the position, whose plays must be legal."""
    seat, landlord = position.seat, position.landlord
    if min(map(position.cards_left, SEATS)) <= 0:
        raise ImpossibleError(Cause.GONE_OUT)
    if len(position.hand) != (left := position.cards_left(seat)):
        raise ImpossibleError(Cause.HAND_SIZE, seat=seat, cards=left)
    check_deck(position.hand + "".join(play.spent for play in position.plays))
    possible = position.hand if seat == landlord else position.unseen
    if (shown := position.open_hand) is not None:
        if without(shown, possible) or len(shown) != position.cards_left(landlord):
            raise ImpossibleError(Cause.OPEN_HAND)
        possible = shown
    kept = position.known_bottom
    if without(kept, possible) or len(kept) > position.cards_left(landlord):
        raise ImpossibleError(Cause.BOTTOM)
    if position.auction and position.auction.landlord != landlord:
        raise ImpossibleError(Cause.BIDS)
