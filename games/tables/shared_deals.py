"""Gives everyone who plays a shared deal the same answers from the bots, and no early look."""

from hashlib import sha256
from random import Random

from channels.db import database_sync_to_async
from django.utils import timezone

from accounts.models import User
from games import workers
from games.bots.bot import FULL_EFFORT, Level, as_move
from games.engine.dealing import Deal
from games.engine.judging import parse_play
from games.engine.moves import Bid, Double, notation_of
from games.engine.position import BidPosition, PlayPosition
from games.engine.rules import Rules
from games.engine.state import State
from games.engine.view import View
from games.models import Game, SharedDeal
from games.models.games import StoredAnswer

from .kinds import Bots


class SharedDealBots(Bots):
    """Answers as `master` first did. A game waits for it, as a stand-in would answer otherwise."""

    allows_fallback = False

    def seed(self, game: Game, state: State, ply: int) -> bytes:
        return _seed(state, ply)

    async def choose(self, game: Game, view: View, level: Level, seed: bytes) -> workers.Answer:
        assert game.shared_deal_id
        if level is not Level.MASTER:  # autopilot plays no better here than anywhere else
            return await super().choose(game, view, level, seed)
        return await _ask_master(game.shared_deal_id, view, seed)


def is_embargoed(shared: SharedDeal, user: User | None) -> bool:
    """Return whether the user may still play the deal, or is playing it, and so mustn't see it."""
    if user and (seat := user.seats.filter(game__shared_deal=shared).first()):
        return seat.change is None
    return timezone.now() < shared.opens_at


async def played_by_master(shared: SharedDeal, rules: Rules) -> State | None:
    """Return the end of the game with `master` in every seat, or None if the workers fail."""
    state = State.start(shared.deal, rules)
    while (seat := state.turn) is not None:
        view, seed = View.of(state, seat), _seed(state, ply=1 + len(state.turns))
        if (answer := await _ask_master(shared.pk, view, seed)).is_fallback:
            return None
        state = state.apply(seat, as_move(answer.choice, view, Random(seed)))
    return state


def _seed(state: State, ply: int) -> bytes:
    """Return the seed of a bot's move. It is as secret as the deck, and outlives the secret key."""
    assert isinstance(state.deal, Deal)
    return sha256(f"{' '.join(state.deal.deck)} {ply}".encode()).digest()


async def _ask_master(deal_id: int, view: View, seed: bytes) -> workers.Answer:
    """Return the choice that `master` made when it first met this position of the deal.

    A seed alone won't repeat a search, as floats round differently from machine to machine.
    """
    position = view.position
    if isinstance(position, PlayPosition) and len(legal := position.legal_plays()) == 1:
        return workers.Answer(legal[0])
    key = {"deal_id": deal_id, "earlier_plays": _moves_so_far(view)}
    stored = await database_sync_to_async(StoredAnswer.objects.filter(**key).first)()
    if stored is None:
        answer = await workers.choose(Level.MASTER, position, seed=seed, effort=FULL_EFFORT)
        if answer.is_fallback:
            return answer
        store = database_sync_to_async(StoredAnswer.objects.get_or_create)  # the first one stands
        stored, _is_new = await store(**key, defaults={"play": notation_of(answer.choice)})
    if isinstance(position, PlayPosition):
        return workers.Answer(parse_play(stored.play, view.wild))
    return workers.Answer((Bid if isinstance(position, BidPosition) else Double)(int(stored.play)))


def _moves_so_far(view: View) -> str:
    """Return the bids, the doubles and the plays, without their suits, joined by commas."""
    doubles = view.doubling.doubles if view.doubling else ()
    plays = (turn.play.notation for turn in view.turns)
    return ",".join(map(str, (*view.auction.bids, *doubles, *plays)))
