"""Gives everyone who plays a shared deal the same answers from the bots, and no early look."""

from hashlib import sha256
from random import Random

from channels.db import database_sync_to_async
from django.utils import timezone

from accounts.models import User
from games import workers
from games.bots.bot import FULL_EFFORT, Level, as_move
from games.engine.dealing import Deal
from games.engine.plays import Play
from games.engine.position import PlayPosition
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
    """Return the play that `master` made when it first met this position of the deal.

    A seed alone won't repeat a search, as floats round differently from machine to machine.
    """
    position = view.position
    assert isinstance(position, PlayPosition)
    legal = {play.ranks: play for play in position.legal_plays()}
    if len(legal) == 1:
        return workers.Answer(position.legal_plays()[0])
    key = {"deal_id": deal_id, "earlier_plays": ",".join(play.ranks for play in position.plays)}
    stored = await database_sync_to_async(StoredAnswer.objects.filter(**key).first)()
    if stored is None:
        answer = await workers.choose(Level.MASTER, position, seed=seed, effort=FULL_EFFORT)
        if answer.is_fallback:
            return answer
        assert isinstance(answer.choice, Play)
        store = database_sync_to_async(StoredAnswer.objects.get_or_create)  # the first one stands
        stored, _is_new = await store(**key, defaults={"play": answer.choice.ranks})
    return workers.Answer(legal[stored.play])
