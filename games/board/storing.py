"""Stores a game from elsewhere: a finished one to replay, or a position to play on from."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from django.db import transaction

from accounts.models import User
from games.bots.bot import UNPREDICTABLE
from games.engine.cards import (
    BOTTOM_SIZE,
    DECK_RANKS,
    HAND_SIZE,
    SEATS,
    SUITED_RANKS,
    Ranks,
    pick,
    ranks_of,
    without,
)
from games.engine.dealing import Deal
from games.engine.endgame import with_suits
from games.engine.moves import Bid, Double, Lay, Leave, Move
from games.engine.position import BidPosition, PlayPosition
from games.engine.rules import ALL_HOUSE_RULES
from games.engine.state import State
from games.models import Actor, Game, GameKind, Player, Portrait, Seat, Tier
from games.tables.kinds import Access, Kind
from games.tables.log import deal_action
from games.tables.moves import submit
from games.tables.starting import copy_moves, start
from games.tables.table import Table

PORTRAITS = (Portrait.UNCLE, Portrait.WOMAN, Portrait.GRANDPA)  # for the others in a record


class ImportedAccess(Access):
    """A record has a replay, but it wasn't played here, so it stays out of the history."""

    is_listed = False

    def may_review(self, game: Game, user: User | None, seat: Seat | None) -> bool:
        return Access().may_review(game, user, seat)


IMPORTED = Kind(access=ImportedAccess())


def played_out(position: PlayPosition, hands: Mapping[int, Ranks]) -> State:
    """Return the game that leads to a position, given what the other seats hold by then.

    A bottom that isn't known is taken to be the landlord's first cards, which gives least away.
    """
    landlord, left = position.landlord, {**hands, position.seat: position.hand}
    whole = [ranks_of(left[seat] + position.played_by(seat)) for seat in SEATS]
    suited = list(with_suits(whole))
    first_cards = "".join(play.spent for play in position.plays[::3]) + left[landlord]
    bottom = pick(suited[landlord], position.bottom or first_cards[:BOTTOM_SIZE])
    suited[landlord] = tuple(card for card in suited[landlord] if card not in bottom)
    deal = Deal(tuple(suited), bottom, landlord, has_bidding=False, wild=position.wild)
    state = State.start(deal, position.rules)
    for factor in position.doubles:
        state = state.apply(state.turn or 0, Double(factor))
    for play in position.plays:
        state = state.after_play(play)
    return state


def dealt_around(position: BidPosition) -> State:
    """Return a game at this turn of the bidding, with the other cards shuffled."""
    unseen = without(DECK_RANKS, position.hand)
    rest = "".join(UNPREDICTABLE.sample(unseen, len(unseen)))
    *hands, bottom = with_suits([position.hand, rest[:HAND_SIZE], rest[HAND_SIZE:-3], rest[-3:]])
    wild = UNPREDICTABLE.choice(SUITED_RANKS) * position.rules.wild
    deal = Deal(tuple(hands), bottom, position.auction.first, wild=wild)
    return replace(State.start(deal, position.rules), auction=position.auction)


@transaction.atomic
def start_practice(user: User, state: State) -> Game:
    """Start an unscored game against `master`, with the user in seat 0 and these moves made."""
    game = start(_new_game(GameKind.PRACTICE, state), [Seat(index=0, user=user)], state.deal)
    copy_moves(game, _moves_to(state), Actor.COPY)
    return game


@transaction.atomic
def import_game(user: User, end: State, own: int, names: Sequence[str]) -> Game:
    """Store a finished game with the user in one seat, unless they have it already."""
    Player.locked(user.pk)
    game = _new_game(GameKind.IMPORTED, end)
    alike = Game.objects.filter(
        kind=game.kind,
        seats__user=user,
        seats__index=own,
        actions__value=deal_action(game, 0, end.deal).value,
    )
    if same := next((one for one in alike if Table.load(one.pk).state == end), None):
        return same
    seats = [Seat(index=seat, nickname=names[seat], portrait=PORTRAITS[seat]) for seat in SEATS]
    seats[own] = Seat(index=own, nickname=names[own], user=user)
    *moves, (seat, last) = _moves_to(end)
    copy_moves(start(game, seats, end.deal), moves, Actor.PLAYER)
    return submit(Table.load(game.pk), seat, last, Actor.PLAYER).game  # which settles it


def _new_game(kind: GameKind, state: State) -> Game:
    rules = state.rules
    house_rules = {name: getattr(rules, name) for name in ALL_HOUSE_RULES}
    return Game(kind=kind, tier=Tier.MASTER, mode=rules.mode, base=rules.base, **house_rules)


def _moves_to(state: State) -> Iterator[tuple[int, Move]]:
    """Yield the moves that led from the deal to this state, each with its seat."""
    for index, bid in enumerate(state.auction.bids):
        yield state.auction.bidder(index), Bid(bid)
    for seat, factor in (state.doubling.factors if state.doubling else {}).items():
        yield seat, Double(factor)
    for turn in state.turns:
        yield turn.seat, Lay.of(turn.cards, turn.play)
    if state.forfeit is not None:
        yield state.forfeit, Leave()
