"""Seats people and bots, and deals."""

from collections.abc import Iterable

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from accounts.models import User
from ddzsite.common.refusals import RefusalError
from games.bots.bot import Level
from games.bots.levels import bot_version
from games.engine.cards import SEATS
from games.engine.dealing import Deal, Shuffle
from games.models import BASES, Action, Actor, Game, GameKind, Seat
from games.scores import ledger

from .log import deal_action, last_deal, move_action, move_of
from .moves import withdraw
from .seeds import ServerSeed


@transaction.atomic
def start_scored(user: User, tier: str, mode: str, offer: ServerSeed, seed: str) -> Game:
    """A new scored game, or the one that the user already has under way."""
    player = ledger.locked_player(user.pk)
    if game := ledger.staked_game(user):
        return game
    player.choose(tier, mode)
    game = Game(kind=GameKind.SCORED, tier=tier, mode=mode, base=BASES[tier])
    return start_shuffled(game, [Seat(index=0, user=user, is_staked=True)], offer, [seed])


def start_shuffled(game: Game, people: Iterable[Seat], offer: ServerSeed, seeds: list[str]) -> Game:
    game.server_seed, game.client_seeds = offer.value, seeds
    try:
        return start(game, people, Shuffle(offer.value, tuple(seeds)).deal(game.rules))
    except IntegrityError:
        if not Game.objects.filter(server_seed=offer.value).exists():
            raise
        raise RefusalError(
            _("This page's shuffle is already used. Open the lobby again for a new one."),
            link=("/", _("Back to the lobby")),
        ) from None


@transaction.atomic
def start(game: Game, people: Iterable[Seat], deal: Deal) -> Game:
    """Saves a new game, with bots in the seats that people don't take."""
    game.save()
    seats = {index: Seat(index=index, bot=bot_version(Level(game.tier))) for index in SEATS}
    seats |= {seat.index: seat for seat in people}
    for seat in seats.values():
        seat.game = game
    Seat.objects.bulk_create(seats.values())
    deal_action(game, 0, deal).save()
    return game


@transaction.atomic
def start_practice(seat: Seat, step: int) -> Game:
    """The deal of a finished game again, from the same seat, after its first `step` moves."""
    source, user = seat.game, seat.user
    assert user
    steps = last_deal(source)
    if not (0 <= step < len(steps) and (step == 0 or steps[step][1].turn == seat.index)):
        raise RefusalError(_("Practice starts from the deal, or from one of your turns."), 400)
    ledger.locked_player(user.pk)
    for earlier in user.seats.filter(change=None, game__kind=GameKind.PRACTICE):
        withdraw(earlier)
    game = Game(kind=GameKind.PRACTICE, tier=source.tier, mode=source.mode, base=source.base)
    start(game, [Seat(index=seat.index, user=user)], steps[0][1].deal)
    Action.objects.bulk_create(
        move_action(game, ply, action.seat, move_of(action), Actor.COPY)
        for ply, (action, _state) in enumerate(steps[1 : step + 1], 1)
    )
    return game
