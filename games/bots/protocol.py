"""The bot protocol (docs/formats.md): requests as positions, and positions as requests."""

from random import Random
from typing import Any

from games.engine.bidding import Auction, Mode
from games.engine.cards import BOTTOM_SIZE, DECK_RANKS, HAND_SIZE, SEATS, parse_ranks, without
from games.engine.errors import IllegalMoveError, MalformedError
from games.engine.fields import Fields
from games.engine.judging import judge, standing_play
from games.engine.plays import Play
from games.engine.position import BidPosition, PlayPosition, Position

from .bot import Bot


def answer(bot: Bot, request: Fields, seed: int = 0) -> dict[str, Any]:
    position = read_position(request)
    # Seeded by the position, so that an answer doesn't depend on the requests before it.
    choice = bot.choose(position, Random(f"{seed} {write_position(position)}"))
    reply: dict[str, Any] = {"play": choice.ranks} if isinstance(choice, Play) else {"bid": choice}
    if "list" in request and request.one("list", bool):
        if isinstance(position, PlayPosition):
            reply["legal"] = [play.ranks for play in position.legal_plays()]
        else:
            reply["legal"] = list(position.auction.open_bids)
    return reply


def write_position(position: Position) -> dict[str, Any]:
    request: dict[str, Any] = {"seat": position.seat, "hand": position.hand}
    if auction := position.auction:
        request |= {"mode": auction.mode.value, "first": auction.first, "bids": list(auction.bids)}
    if isinstance(position, PlayPosition):
        plays = [play.ranks for play in position.plays]
        request |= {"landlord": position.landlord, "bottom": position.bottom, "plays": plays}
    return request


def read_position(request: Fields) -> Position:
    """Raises MalformedError for a request that no game could produce."""
    seat, hand = request.seat("seat"), parse_ranks(request.one("hand", str))
    _require(not without(hand, DECK_RANKS), "the hand holds more of a rank than the deck does")
    if "landlord" not in request and "plays" not in request:
        auction = _read_auction(request)
        _require(auction.turn == seat, f"it is not seat {seat}'s turn to bid")
        _require(len(hand) == HAND_SIZE, f"a bidder holds {HAND_SIZE} cards")
        return BidPosition(seat, hand, auction)
    position = PlayPosition(
        seat,
        hand,
        request.seat("landlord"),
        parse_ranks(request.one("bottom", str)),
        _read_plays(request),
        _read_auction(request)
        if all(key in request for key in ("mode", "first", "bids"))
        else None,
    )
    _check_possible(position)
    return position


def _read_auction(request: Fields) -> Auction:
    auction = Auction(request.choice("mode", Mode), request.seat("first"))
    for number, bid in enumerate(request.many("bids", int), 1):
        try:
            auction = auction.after(bid)
        except IllegalMoveError as error:
            raise MalformedError(f"bid {number}: {error}") from None
    return auction


def _read_plays(request: Fields) -> tuple[Play, ...]:
    plays: list[Play] = []
    for number, ranks in enumerate(request.many("plays", str), 1):
        try:
            plays.append(judge(parse_ranks(ranks), standing_play(plays)))
        except IllegalMoveError as error:
            raise MalformedError(f"play {number}: {error}") from None
    return tuple(plays)


def _check_possible(position: PlayPosition) -> None:
    seat, landlord = position.seat, position.landlord
    _require((landlord + len(position.plays)) % 3 == seat, f"it is not seat {seat}'s turn")
    _require(min(map(position.cards_left, SEATS)) > 0, "a seat has already played all its cards")
    left = position.cards_left(seat)
    _require(len(position.hand) == left, f"seat {seat} should hold {left} cards")
    seen = position.hand + "".join(play.ranks for play in position.plays)
    _require(not without(seen, DECK_RANKS), "more of a rank is held and played than the deck has")
    _require(len(position.bottom) == BOTTOM_SIZE, f"the bottom is {BOTTOM_SIZE} cards")
    kept = position.known_bottom
    _require(
        not without(kept, position.hand if seat == landlord else position.unseen)
        and len(kept) <= position.cards_left(landlord),
        "the landlord can't have had these bottom cards",
    )
    if position.auction:
        _require(position.auction.landlord == landlord, "the bids don't choose this landlord")


def _require(condition: bool, problem: str) -> None:
    if not condition:
        raise MalformedError(problem)
