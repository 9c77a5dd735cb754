"""Speak the bot protocol (docs/formats.md): read requests as positions, write and answer them."""

from pathlib import Path
from random import Random
from typing import Any, cast

from games.engine.bidding import Auction, Mode
from games.engine.cardplay import Trick
from games.engine.cards import BOTTOM_SIZE, DECK_RANKS, HAND_SIZE, parse_ranks, without
from games.engine.doubling import Doubling
from games.engine.errors import IllegalMoveError, MalformedError
from games.engine.fields import Fields
from games.engine.impossible import check_possible
from games.engine.judging import check_follows, parse_play
from games.engine.moves import Bid, Choice, Double
from games.engine.plays import Play
from games.engine.position import BidPosition, DoublePosition, PlayPosition, Position
from games.engine.rules import read_rules, read_wild

from .bot import WEIGHTS, Bot
from .hints import hints
from .levels import load_master

MOST_COMPARED = 500  # more than a hand without wilds can lead


def answer(bot: Bot, request: Fields, seed: int = 0, weights: Path = WEIGHTS) -> dict[str, Any]:
    position = read_position(request)
    # Seeded by the position, so that an answer doesn't depend on the requests before it.
    reply = _write_choice(bot.choose(position, Random(f"{seed} {write_position(position)}")))
    if "list" in request and request.one("list", bool):
        reply["legal"] = _open_choices(position)
    if "hints" in request and request.one("hints", bool):
        offered = hints(position) if isinstance(position, PlayPosition) else []
        reply["hints"] = [play.notation for play in offered]
    if "analysis" in request and request.one("analysis", bool):
        _require(isinstance(position, PlayPosition), '"analysis" is only for the card play')
        reply |= _analysis(cast(PlayPosition, position), request, weights)
    return reply


def _analysis(position: PlayPosition, request: Fields, weights: Path) -> dict[str, Any]:
    """Return the coach's figures, whichever level is playing."""
    from .judging.analysis import analyse  # late, so that `novice` alone needs no compiler
    from .judging.holds import holds

    master = load_master(weights)
    chances = analyse(master, position, _read_compared(request, position)).chances
    return {
        "chances": {play.notation: chance for play, chance in chances.items()},
        "holds": holds(master.network, position),
    }


def _read_compared(request: Fields, position: PlayPosition) -> list[Play]:
    notations = request.many("compare", str) if "compare" in request else []
    _require(len(notations) <= MOST_COMPARED, f'"compare" takes at most {MOST_COMPARED} plays')
    plays = []
    for number, notation in enumerate(notations, 1):
        try:
            play = check_follows(parse_play(notation, position.wild), position.to_beat)
        except IllegalMoveError as error:
            raise MalformedError(f"compare {number}: {error}") from None
        _require(not without(play.spent, position.hand), f"compare {number}: the hand lacks it")
        plays.append(play)
    return plays


def _write_choice(choice: Choice) -> dict[str, Any]:
    match choice:
        case Bid(bid):
            return {"bid": bid}
        case Double(factor):
            return {"double": factor}
        case Play():
            return {"play": choice.notation}


def _open_choices(position: Position) -> list[int] | list[str]:
    match position:
        case BidPosition():
            return list(position.auction.open_bids)
        case DoublePosition():
            return list(position.open_factors)
        case PlayPosition():
            return [play.notation for play in position.legal_plays()]


def write_position(position: Position) -> dict[str, Any]:
    request: dict[str, Any] = {"seat": position.seat, "hand": position.hand}
    if position.rules.house_rules:
        request["rules"] = position.rules.house_rules
    if auction := position.auction:
        request |= {"mode": auction.mode.value, "first": auction.first, "bids": list(auction.bids)}
    if not isinstance(position, BidPosition):
        request |= {"landlord": position.landlord, "bottom": position.bottom}
        if position.wild:
            request["wild"] = position.wild
        if position.rules.doubling:
            request["doubles"] = list(position.doubles)
    if isinstance(position, PlayPosition):
        request["plays"] = [play.notation for play in position.plays]
        if position.open_hand:
            request["open"] = position.open_hand
    return request


def read_position(request: Fields) -> Position:
    """Return a request's position. Raise MalformedError if no game could produce it."""
    seat, hand = request.seat("seat"), parse_ranks(request.one("hand", str))
    _require(not without(hand, DECK_RANKS), "the hand holds more of a rank than the deck does")
    if "landlord" not in request and "plays" not in request:
        bidding = _read_auction(request)
        _require(bidding.turn == seat, f"it is not seat {seat}'s turn to bid")
        _require(len(hand) == HAND_SIZE, f"a bidder holds {HAND_SIZE} cards")
        return BidPosition(seat, hand, bidding, read_rules(request, bidding.mode))

    has_bids = all(key in request for key in ("mode", "first", "bids"))
    auction = _read_auction(request) if has_bids else None
    rules = read_rules(request, auction.mode if auction else Mode.POINTS)
    landlord, bottom = request.seat("landlord"), parse_ranks(request.one("bottom", str))
    _require(len(bottom) == BOTTOM_SIZE, f"the bottom is {BOTTOM_SIZE} cards")
    wild = read_wild(request, rules)
    doubling = _read_doubling(request, landlord) if rules.doubling else Doubling(landlord)
    if rules.doubling and doubling.turn is not None:
        has_plays = "plays" in request and _read_plays(request, wild)
        _require(not has_plays, "the doubling is not over")
        _require(doubling.turn == seat, f"it is not seat {seat}'s turn to double")
        check_possible(PlayPosition(seat, hand, landlord, bottom, auction=auction))
        return DoublePosition(seat, hand, landlord, bottom, doubling.doubles, auction, rules, wild)

    open_hand = None
    if doubling.is_hand_open:
        open_hand = hand if seat == landlord else parse_ranks(request.one("open", str))
    plays = _read_plays(request, wild)
    _require((landlord + len(plays)) % 3 == seat, f"it is not seat {seat}'s turn")
    position = PlayPosition(
        seat, hand, landlord, bottom, plays, auction, rules, doubling.doubles, open_hand, wild
    )
    check_possible(position)
    return position


def _read_doubling(request: Fields, landlord: int) -> Doubling:
    doubling = Doubling(landlord)
    for number, factor in enumerate(request.many("doubles", int), 1):
        try:
            doubling = doubling.after(factor)
        except IllegalMoveError as error:
            raise MalformedError(f"double {number}: {error}") from None
    return doubling


def _read_auction(request: Fields) -> Auction:
    auction = Auction(request.choice("mode", Mode), request.seat("first"))
    for number, bid in enumerate(request.many("bids", int), 1):
        try:
            auction = auction.after(bid)
        except IllegalMoveError as error:
            raise MalformedError(f"bid {number}: {error}") from None
    return auction


def _read_plays(request: Fields, wild: str) -> tuple[Play, ...]:
    plays: list[Play] = []
    for number, notation in enumerate(request.many("plays", str), 1):
        try:
            plays.append(check_follows(parse_play(notation, wild), Trick.of(plays).to_beat))
        except IllegalMoveError as error:
            raise MalformedError(f"play {number}: {error}") from None
    return tuple(plays)


def _require(condition: bool, problem: str) -> None:
    if not condition:
        raise MalformedError(problem)
