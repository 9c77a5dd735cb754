"""Write a game's record (docs/formats.md), or check one by playing it through."""

from typing import Any

from .bidding import Mode
from .cards import arranged, parse_cards
from .dealing import Deal, Shuffle, commitment
from .errors import IllegalMoveError, MalformedError
from .fields import Fields
from .moves import Bid, Double, Lay, Leave, Move
from .rules import Rules, read_rules, read_wild
from .scoring import Settlement, settle
from .state import State

FORMATS = PLAIN_FORMAT, HOUSE_RULES_FORMAT, WILD_FORMAT = 1, 2, 3
ASSIGNING_BIDS = (1, 0, 0)  # for a deal without bidding: the same landlord, and no multiplier
MOST_BASE_DIGITS = 1000  # Python refuses to print much longer numbers


def write_record(state: State, shuffle: Shuffle | None = None) -> dict[str, Any]:
    rules, bids = state.rules, state.auction.bids
    record: dict[str, Any] = {
        "format": _format(rules),
        "mode": rules.mode.value,
        "base": rules.base,
        "hands": [" ".join(reversed(hand)) for hand in state.deal.hands],
        "bottom": " ".join(reversed(state.deal.bottom)),
        "first": state.deal.first,
        "bids": list(ASSIGNING_BIDS if state.card_play and not bids else bids),
        "plays": [Lay.of(turn.cards[::-1], turn.play).notation for turn in state.turns],
    }
    if rules.house_rules:
        record["rules"] = rules.house_rules
    if state.wild:
        record["wild"] = state.wild
    if state.doubling:
        record["doubles"] = list(state.doubling.doubles)
    if state.forfeit is not None:
        record["forfeit"] = state.forfeit
    if settlement := settle(state):
        record["result"] = _result(settlement)
    if shuffle:
        record["shuffle"] = write_shuffle(shuffle)
    return record


def write_shuffle(shuffle: Shuffle) -> dict[str, Any]:
    return {
        "commitment": commitment(shuffle.server_seed),
        "server_seed": shuffle.server_seed,
        "client_seeds": list(shuffle.client_seeds),
        "redeals": shuffle.redeals,
    }


def verify_record(record: Fields) -> dict[str, Any]:
    """Return the result that the rules give a record. Raise MalformedError for any fault in it."""
    state = replay_record(record)
    settlement = settle(state)
    if settlement is None:
        raise MalformedError("the game is not over")
    result = _result(settlement)
    claimed = record.one("result", dict) if "result" in record else {}
    for key, value in result.items():
        if claimed.get(key, value) != value:
            raise MalformedError(f'result: "{key}" should be {value}')
    if "shuffle" in record:
        _check_shuffle(record.nested("shuffle"), state)
    return result | {"shuffle": "verified" if "shuffle" in record else "absent"}


def replay_record(record: Fields) -> State:
    if (version := record.one("format", int)) not in FORMATS:
        raise MalformedError("unknown format; this version reads formats 1, 2 and 3")
    if not 0 < (base := record.one("base", int)) < 10**MOST_BASE_DIGITS:
        raise MalformedError(f'"base" must be positive, with at most {MOST_BASE_DIGITS} digits')
    hands = tuple(arranged(parse_cards(hand)) for hand in record.many("hands", str))
    bottom, first = arranged(parse_cards(record.one("bottom", str))), record.seat("first")
    rules = read_rules(record, record.choice("mode", Mode), base)
    if version < _format(rules):
        raise MalformedError(f"a game with these house rules must be format {_format(rules)}")
    deal = Deal(hands, bottom, first, wild=read_wild(record, rules))
    state = State.start(deal, rules)
    for number, bid in enumerate(record.many("bids", int), 1):
        state = _after(state, Bid(bid), f"bid {number}")
    if state.landlord is None:
        raise MalformedError("the bids choose no landlord")
    for number, factor in enumerate(record.many("doubles", int) if rules.doubling else [], 1):
        state = _after(state, Double(factor), f"double {number}")
    for number, play in enumerate(record.many("plays", str), 1):
        state = _after(state, Lay.parse(play), f"play {number}")
    if "forfeit" in record:
        state = _after(state, Leave(), "forfeit", record.seat("forfeit"))
    return state


def _format(rules: Rules) -> int:
    return WILD_FORMAT if rules.wild else HOUSE_RULES_FORMAT if rules.house_rules else PLAIN_FORMAT


def _after(state: State, move: Move, label: str, seat: int | None = None) -> State:
    try:
        return state.apply((state.turn or 0) if seat is None else seat, move)
    except IllegalMoveError as error:
        raise MalformedError(f"{label}: {error}") from None


def _check_shuffle(fields: Fields, state: State) -> None:
    server_seed, client_seeds = fields.one("server_seed", str), fields.many("client_seeds", str)
    if not all(seed.isascii() for seed in (server_seed, *client_seeds)):
        raise MalformedError("shuffle: a seed must be ASCII text")
    if commitment(server_seed) != fields.one("commitment", str):
        raise MalformedError("shuffle: the server's seed does not match its commitment")
    if not 1 <= len(client_seeds) <= 3 or (redeals := fields.one("redeals", int)) < 0:
        raise MalformedError("shuffle: it takes 1 to 3 clients' seeds, and 0 or more redeals")
    deal = Shuffle(server_seed, tuple(client_seeds), redeals).deal(state.rules)
    if deal.wild != state.deal.wild:
        raise MalformedError(f"shuffle: the seeds make {deal.wild} the wild rank")
    if deal != state.deal:
        raise MalformedError("shuffle: the seeds give another deal")


def _result(settlement: Settlement) -> dict[str, Any]:
    return {
        "landlord": settlement.landlord,
        "multiplier": settlement.multiplier,
        "scores": list(settlement.scores),
    }
